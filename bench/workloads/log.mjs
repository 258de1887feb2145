// Writes what `TF_LOG=DEBUG` would: a provider's requests and responses, with a few credentials among them.
import { json } from "./objects.mjs";
import { topic } from "./resources.mjs";

export const LOG_SECRET = ["Zq8vT3", "mK1xWp", "9RbN4c", "Ye7Hd2"].join("");

export function* log(megabytes) {
  for (let serial = 0, size = 0; size < megabytes * 1e6; serial++) {
    const text = exchange(serial);
    size += text.length;
    yield text;
  }
}

function exchange(serial) {
  const time = new Date(Date.UTC(2026, 0, 1) + serial).toISOString();
  const provider = `${time} [DEBUG] provider.terraform-provider-aws_v6.0.0_x5:`;
  const { type, name, planned } = topic(`steady_${serial}`);
  const login = serial % 100 === 0 ? `  http.request.header.authorization="Bearer ${LOG_SECRET}"\n` : "";
  return `${time} [DEBUG] ReferenceTransformer: "${type}.${name}" references: []
${provider} HTTP Request Sent: http.method=POST http.url=https://sns.example.com/ rpc.method=GetTopicAttributes
${login}  http.request.body=
  | Action=GetTopicAttributes&TopicArn=${encodeURIComponent(planned.arn)}&Version=2010-03-31
${provider} HTTP Response Received: http.status_code=200 http.duration=${serial % 90} tf_resource_type=${type}
  http.response.body=
  | ${json(planned)}
`;
}
