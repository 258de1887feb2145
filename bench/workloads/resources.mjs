// Four kinds of AWS resource, unchanged. Each has its `code`, and its `stored`, `remote` and `planned` values.
import { fill, json, range, sorted } from "./objects.mjs";

export const REGION = "us-east-1";
const ACCOUNT = "123456789012";

/** Code that is not a literal. */
export class Expression {
  constructor(text, ...references) {
    this.text = text;
    this.references = references;
  }
}

export const localAddress = ({ type, name, key }) => `${type}.${name}${key ? `[${json(key)}]` : ""}`;
export const inModule = ({ module }, address) => (module ? `${module}.${address}` : address);
export const addressOf = (resource) => inModule(resource, localAddress(resource));

const arn = (service, path) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${path}`;
const tags = (name) => ({ Environment: "production", Name: name, Team: "platform" });

/** `computed` names the attributes that are unknown until the resource is created. */
function steady({ defaults, ...resource }) {
  const { code } = resource;
  const values = sorted({ region: REGION, ...defaults, ...code, ...(code.tags && { tags_all: code.tags }) });
  return { ...resource, actions: ["no-op"], stored: values, remote: values, planned: values, unknown: [], secret: [] };
}

const PROTOCOLS = ["application", "firehose", "http", "lambda", "sqs"];
const VERBS =
  "GetTopicAttributes SetTopicAttributes AddPermission RemovePermission DeleteTopic Subscribe ListSubscriptionsByTopic Publish";

function topicPolicy(topicArn) {
  const statement = {
    Action: VERBS.split(" ").map((verb) => `SNS:${verb}`),
    Condition: { StringEquals: { "AWS:SourceOwner": ACCOUNT } },
    Effect: "Allow",
    Principal: { AWS: "*" },
    Resource: topicArn,
    Sid: "__default_statement_ID",
  };
  return json({ Id: "__default_policy_ID", Statement: [statement], Version: "2008-10-17" });
}

export function topic(name) {
  const id = arn("sns", name);
  const blank = ["beginning_archive_time", "fifo_throughput_scope", "name_prefix", "tracing_config"];
  const roles = PROTOCOLS.flatMap((to) => [`${to}_failure_feedback_role_arn`, `${to}_success_feedback_role_arn`]);
  const rates = PROTOCOLS.map((to) => `${to}_success_feedback_sample_rate`);
  const delivery = json({ http: { disableSubscriptionOverrides: false } });
  return steady({
    type: "aws_sns_topic",
    name,
    code: { name, display_name: `Events of ${name}`, delivery_policy: delivery, tags: tags(name) },
    defaults: {
      ...fill([...blank, ...roles, "archive_policy", "kms_master_key_id"], ""),
      ...fill([...rates, "signature_version"], 0),
      ...fill(["content_based_deduplication", "fifo_topic"], false),
      ...fill(["arn", "id"], id),
      owner: ACCOUNT,
      policy: topicPolicy(id),
    },
    identity: { arn: id },
    computed: [...blank, "arn", "id", "owner", "policy", "signature_version"],
  });
}

export function firewall(name, serial) {
  const id = `sg-${serial.toString(16).padStart(17, "0")}`;
  const ingress = [443, 8080, 9100].map((port, at) => ({
    cidr_blocks: [`10.${at}.${serial % 256}.0/24`],
    description: `port ${port}`,
    from_port: port,
    ipv6_cidr_blocks: [],
    prefix_list_ids: [],
    protocol: "tcp",
    security_groups: [],
    self: false,
    to_port: port,
  }));
  return steady({
    type: "aws_security_group",
    name,
    code: { name, description: `Hosts of ${name}`, vpc_id: "vpc-00000000000000001", ingress, tags: tags(name) },
    defaults: {
      arn: arn("ec2", `security-group/${id}`),
      egress: [],
      id,
      name_prefix: "",
      owner_id: ACCOUNT,
      revoke_rules_on_delete: false,
      timeouts: null,
    },
    identity: { account_id: ACCOUNT, id, region: REGION },
    computed: ["arn", "egress", "id", "name_prefix", "owner_id"],
  });
}

export function query(name, serial, length = 6) {
  const id = `00000000-0000-4000-8000-${String(serial).padStart(12, "0")}`;
  const groups = range(length).map((at) => `/services/${name}/${at}`);
  return steady({
    type: "aws_cloudwatch_query_definition",
    name,
    code: { name, query_string: "fields @message", log_group_names: groups },
    defaults: { id, query_definition_id: id },
    computed: [],
  });
}

/** An instance of the one `for_each` block in its file. */
export function logGroup(key) {
  const group = steady({
    type: "aws_cloudwatch_log_group",
    key,
    code: { name: key, retention_in_days: 30 },
    defaults: {
      arn: arn("logs", `log-group:${key}`),
      deletion_protection_enabled: false,
      id: key,
      kms_key_id: "",
      log_group_class: "STANDARD",
      name_prefix: "",
      skip_destroy: false,
      tags: {},
      tags_all: {},
    },
    identity: { account_id: ACCOUNT, name: key, region: REGION },
    computed: ["arn", "deletion_protection_enabled", "id", "log_group_class", "name_prefix", "tags_all"],
  });
  return { ...group, code: { ...group.code, name: new Expression("each.key", "each.key") } };
}
