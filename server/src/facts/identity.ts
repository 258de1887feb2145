// What an attribute's name says about which object a resource is. Paths are dotted names without indexes.

const NAME = /^(name|metadata\.name|bucket|identifier|family|filename)$/;
const LABEL = /^(display_name|name_prefix|title|tags\.Name|cidr_block)$/;
const SCOPE =
  /^(metadata\.namespace|\w+_(id|name|arn|identifier|zone)|key|type|path|role|user|group|member|region|location|zone|project|namespace|repository|scope|cidr_block)$/;
const EXCLUSIVE =
  /^(\w*cidr_block|ip_cidr_range|address_prefix(es)?|private_ip(_address)?|ip_address|network_interface_ids|priority|aliases)$/;

/** Types whose objects get their identity from the API, or whose names need not be unique. */
const ANONYMOUS_TYPES = new Set([
  "aws_acm_certificate",
  "aws_api_gateway_deployment",
  "aws_ecs_task_definition",
  "aws_eip",
  "aws_iam_access_key",
  "aws_instance",
  "aws_lambda_layer_version",
  "aws_nat_gateway",
  "aws_route_table",
  "aws_vpc",
  "aws_vpc_dhcp_options",
  "google_service_account_key",
]);

/** The name that no two objects of the type can share: `name`, or `function_name` for a function. */
export function isUniqueName(type: string, path: string): boolean {
  const noun = /^(\w+)_(name|id|identifier)$/.exec(path)?.[1];
  return NAME.test(path) || (noun !== undefined && type.endsWith(`_${noun}`));
}

/** A value by which people tell one object from the next, though the API may not. */
export function isDistinctive(type: string, path: string): boolean {
  return isUniqueName(type, path) || LABEL.test(path);
}

/** Two objects that differ here are two objects, whatever else they share. */
export function isDecisive(type: string, path: string): boolean {
  return isUniqueName(type, path) || SCOPE.test(path);
}

/** Something that only one object can hold at a time, such as an address. */
export function isExclusive(path: string): boolean {
  return EXCLUSIVE.test(path);
}

export function isAnonymous(type: string): boolean {
  return ANONYMOUS_TYPES.has(type);
}

/** The object is itself a credential, so a new one is how it is rotated. */
export function isCredentialType(type: string): boolean {
  return /_(secret|password|token|key|key_pair|credentials?|cert|certificate|cert_request)(_version|_v\d)?$/.test(type);
}
