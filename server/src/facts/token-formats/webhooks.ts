// URLs that let anyone post who knows their end.
import { prefixed, type TokenFormat, withUuid } from "./format";

export const WEBHOOK_URLS: readonly TokenFormat[] = [
  prefixed(
    "the key of a Slack webhook",
    ["hooks.slack.com/", "hooks.slack-gov.com/"],
    /[a-z]{7,9}\/(?<secret>(?:\w{1,24}\/){1,3}[A-Za-z\d]{20,})/,
  ),
  prefixed(
    "the key of a Discord webhook",
    ["discord.com/api/", "discordapp.com/api/"],
    /(?:v\d{1,2}\/)?webhooks\/(?<secret>\d{1,24}\/[\w-]{24,})/,
  ),
  prefixed(
    "the key of a Teams webhook",
    ["webhook.office.com/webhookb2/", "outlook.office.com/webhook/", "outlook.office365.com/webhook/"],
    /(?<secret>[\w@-]{1,80}\/\w{1,24}\/[\w/-]{24,})/,
  ),
  prefixed(
    "the signature of a Logic Apps or Power Automate trigger",
    "paths/invoke",
    /[^\s"]{1,200}?sig=(?<secret>[\w%-]{40,})/,
  ),
  prefixed(
    "the key of an Azure Automation webhook",
    "azure-automation.net/webhooks?token=",
    /(?<secret>[\w%+/=]{40,})/,
  ),
  prefixed(
    "the key of a Google Chat webhook",
    "chat.googleapis.com/v1/spaces/",
    /[\w-]{1,32}\/messages\?[^\s"]{0,80}?token=(?<secret>[\w%=-]{30,})/,
  ),
  prefixed("the key of a Chime webhook", "hooks.chime.aws/", /[\w/-]{1,80}\?token=(?<secret>[\w%=-]{30,})/),
  prefixed(
    "the key of a Lark webhook",
    ["open.feishu.cn/open-apis/bot/", "open.larksuite.com/open-apis/bot/"],
    withUuid(/v2\/hook\/(?<secret>UUID)/),
  ),
  prefixed("the key of a DingTalk webhook", "dingtalk.com/robot/send?access_token=", /(?<secret>[a-f\d]{64})/),
  prefixed("the key of a WeCom webhook", "weixin.qq.com/cgi-bin/webhook/send?key=", withUuid(/(?<secret>UUID)/)),
  prefixed("the key of a Zapier webhook", "hooks.zapier.com/hooks/catch/", /(?<secret>\d{4,12}\/[a-z\d]{6,})/),

  prefixed(
    "the key of a PagerDuty integration",
    ["events.pagerduty.com/", "events.eu.pagerduty.com/"],
    /(?:integration|x-ere)\/(?<secret>[A-Za-z\d]{32})/,
  ),
  prefixed(
    "the key of a Splunk On-Call integration",
    "alert.victorops.com/integrations/",
    withUuid(/[\w/]{1,64}\/(?<secret>UUID)/),
  ),
  prefixed(
    "the key of a Grafana OnCall integration",
    "grafana.net/oncall/integrations/v1/",
    /\w{1,32}\/(?<secret>\w{24,})/,
  ),
  prefixed("the key of a Sumo Logic source", "sumologic.com/receiver/v1/", /[a-z]{1,12}\/(?<secret>[\w=-]{60,})/),

  prefixed("the key of a Netlify build hook", "api.netlify.com/build_hooks/", /(?<secret>[a-f\d]{24})/),
  prefixed(
    "the key of a Vercel deploy hook",
    "api.vercel.com/v1/integrations/deploy/",
    /(?<secret>\w{20,64}\/\w{10,})/,
  ),
  prefixed("the key of a Render deploy hook", "api.render.com/deploy/", /[\w-]{1,40}\?key=(?<secret>[\w-]{11,})/),
  prefixed("the key of a Cloudflare Pages deploy hook", "pages/webhooks/deploy_hooks/", withUuid(/(?<secret>UUID)/)),
  prefixed("the key of a Buildkite webhook", "webhook.buildkite.com/deliver/", /(?<secret>[A-Za-z\d]{40,})/),
];
