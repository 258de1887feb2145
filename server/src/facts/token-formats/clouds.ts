import { afterId, marked, prefixed, shaped, type TokenFormat } from "./format";

export const CLOUD_TOKENS: readonly TokenFormat[] = [
  afterId("an AWS secret access key", ["AKIA", "ASIA"], /[A-Z\d]{16}/, /[A-Za-z\d+/]{40}/),
  prefixed(
    "an AWS session token",
    ["IQoJb3JpZ2lu", "FwoGZXIvYXdz", "FQoGZXIvYXdz", "FQoDYXdz", "AQoDYXdz"],
    /(?:[A-Za-z\d+/]|%2[BF]){100,}(?:=|%3D){0,2}/,
  ),
  prefixed("a long-term Amazon Bedrock key", "ABSK", /[A-Za-z\d+/]{100,}={0,2}/),
  // github.com/aws/aws-bedrock-token-generator-python
  prefixed("a short-term Amazon Bedrock key", "bedrock-api-key-", /[A-Za-z\d+/]{100,}={0,2}/),

  // github.com/microsoft/security-utilities
  marked("a Microsoft Entra client secret", /[\w~.-]{3}/, ["7Q~", "8Q~"], /[\w~.-]{31}(?:[\w~.-]{2,3}|\w)?/),
  // github.com/microsoft/security-utilities: Storage, Cosmos DB, Batch, Machine Learning, API Management
  marked("an Azure account key", /[A-Za-z\d+/]{76}/, ["+ASt", "ACDb", "+ABa", "+AMC", "APIM"], /[A-Za-z\d+/]{6}==/),
  // github.com/microsoft/security-utilities: Service Bus, Event Hubs, Relay, IoT Hub, Redis, Event Grid
  marked(
    "an Azure access key",
    /[A-Za-z\d+/]{33}/,
    ["+ASb", "+AEh", "+ARm", "AIoT", "AzCa", "AZEG"],
    /[A-Za-z\d+/]{6}=/,
  ),
  // github.com/microsoft/security-utilities
  marked("an Azure Functions key", /[\w-]{44}/, "AzFu", /[\w-]{6}==/),
  // github.com/microsoft/security-utilities
  marked("an Azure registry or search key", /[A-Za-z\d+/]{42}/, ["+ACR", "AzSe"], /[A-Za-z\d+/]{6}/),
  // github.com/microsoft/security-utilities: AI services, DevOps, App Configuration, Maps and all newer keys
  marked("an Azure service key", /[A-Za-z\d]{52}/, "JQQJ", /[A-Za-z\d]{28}(?:[A-Za-z\d]{2}==)?/),
  // github.com/microsoft/security-utilities
  marked("an Azure DevOps token", /[A-Za-z\d]{75,76}/, "AZDO", /[A-Za-z\d]{4,5}/),

  prefixed("a Google API key", "AIza", /[\w-]{35}/),
  prefixed("a Google API key for a service account", "AQ.Ab8", /[\w-]{40,}/),
  prefixed("a Google access token", "ya29.", /(?:[a-z]\.)?[\w-]{30,}(?:\.[\w-]{8,}){0,3}/),
  prefixed("a Google refresh token", "1//0", /[\w-]{40,}/),
  prefixed("a Google OAuth client secret", "GOCSPX-", /[\w-]{24,}/),
  afterId("a Cloud Storage HMAC secret", "GOOG", /[A-Z\d]{20,57}/, /[A-Za-z\d+/]{40}/),

  afterId("an Alibaba Cloud access key secret", "LTAI", /[A-Za-z\d]{12,22}/, /[A-Za-z\d]{30}/),
  prefixed("an Alibaba Cloud session token", "CAIS", /[A-Za-z\d+/]{200,}={0,2}/),
  afterId("a Tencent Cloud secret key", "AKID", /[A-Za-z\d]{32}/, /[A-Za-z\d]{32}/),
  afterId("an Exoscale API secret", "EXO", /[a-f\d]{24}/, /[\w-]{43}/),

  // github.com/yandex-cloud/docs, en/security/operations/search-secrets.md
  prefixed("a Yandex Cloud IAM token", ["t1.", "c1."], /[\w-]{1,512}={0,2}\.[\w-]{86,}={0,2}/),
  // github.com/yandex-cloud/docs, en/security/operations/search-secrets.md
  prefixed("a Yandex Cloud API key", "AQVN", /[\w-]{35,38}/),
  // github.com/yandex-cloud/docs, en/security/operations/search-secrets.md
  shaped("a Yandex Cloud static key", /YC[\w-]{38}/),
  // github.com/yandex-cloud/docs, en/security/operations/search-secrets.md
  shaped("a Yandex OAuth token", /y[0-3]_[\w-]{50,}/),

  prefixed("a DigitalOcean token", ["dop_v1_", "doo_v1_", "dor_v1_"], /[a-f\d]{64}/),
  prefixed("an UpCloud token", "ucat_", /[A-Za-z\d]{24,}/),
];
