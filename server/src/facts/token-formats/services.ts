// Chat, mail, payments, models and other services that an application calls.
import { marked, prefixed, shaped, type TokenFormat, withUuid } from "./format";

export const SERVICE_TOKENS: readonly TokenFormat[] = [
  // github.com/slackapi/python-slack-sdk
  prefixed(
    "a Slack token",
    ["xoxa-", "xoxb-", "xoxc-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xoxe.xoxb-", "xoxe.xoxp-", "xapp-", "xwfp-"],
    /\d[A-Za-z\d-]{20,}/,
  ),
  shaped("a Discord bot token", /[MNO][A-Za-z\d]{23,27}\.[\w-]{6}\.[\w-]{27,40}/),
  marked("a Telegram bot token", /(?:bot)?\d{8,10}/, ":AA", /[\w-]{32,33}/),
  shaped("a Twilio API key", /SK[a-f\d]{32}/),
  prefixed("a SendGrid key", "SG.", /[\w-]{20,24}\.[\w-]{39,}/),
  shaped("a Mailgun key", /key-[a-z\d]{32}|[a-f\d]{32}-[a-f\d]{8}-[a-f\d]{8}/),
  shaped("a Mailchimp key", /[a-f\d]{32}-us\d{1,2}/),
  prefixed("a Brevo key", ["xkeysib-", "xsmtpsib-"], /[a-f\d]{64}-[A-Za-z\d]{16}/),
  shaped("a Resend key", /re_[A-Za-z\d]{8}_[A-Za-z\d]{24}/),

  // github.com/stripe/stripe-cli, pkg/validators/validate.go
  prefixed("a Stripe key", ["sk_live_", "sk_test_", "rk_live_", "rk_test_", "sk_org_"], /[A-Za-z\d]{20,}/),
  prefixed("a webhook signing secret", "whsec_", /[A-Za-z\d+/]{24,}={0,2}/),
  prefixed("a Shopify token", ["shpat_", "shpca_", "shppa_", "shpss_"], /[A-Fa-f\d]{32,}/),
  prefixed("a Square credential", ["sq0atp-", "sq0csp-"], /[\w-]{22,}/),

  prefixed("a Linear key", ["lin_api_", "lin_oauth_"], /[A-Za-z\d]{40,}/),
  prefixed("a Notion token", "ntn_", /[A-Za-z\d]{40,}/),
  prefixed("a Figma token", "figd_", /[\w-]{38,}/),
  prefixed("a HubSpot token", ["pat-na1-", "pat-na2-", "pat-eu1-"], withUuid(/UUID/)),
  marked("a Salesforce token", /00D[A-Za-z\d]{12}/, "!", /[\w.]{79,}\w/),
  prefixed("an Adobe client secret", "p8e-", /[\w-]{32}/),
  prefixed("a Mapbox secret token", "sk.eyJ", /[\w-]{40,512}\.[\w-]{20,}/),
  marked("a MaxMind license key", /[A-Za-z\d]{6}_[A-Za-z\d]{29}/, "_mmk", /\b/),

  prefixed("an OpenAI key", ["sk-proj-", "sk-svcacct-", "sk-admin-"], /[\w-]{40,}/),
  shaped("an older OpenAI key", /sk-(?:[\w-]{20,90}T3BlbkFJ[\w-]{20,}|[A-Za-z\d]{48})/),
  prefixed("an Anthropic key", "sk-ant-", /[a-z]{3,5}\d\d-[\w-]{80,}/),
  prefixed("a Hugging Face token", ["hf_", "api_org_"], /[A-Za-z\d]{34,}/),
  prefixed("an OpenRouter key", "sk-or-v1-", /[a-f\d]{64}/),
  prefixed("a Groq key", "gsk_", /[A-Za-z\d]{48,}/),
  prefixed("an xAI key", "xai-", /[A-Za-z\d]{70,}/),
  prefixed("a Perplexity key", "pplx-", /[A-Za-z\d]{48,}/),
  shaped("a Replicate token", /r8_[A-Za-z\d]{37}/),
  prefixed("an NVIDIA key", "nvapi-", /[\w-]{60,}/),
  prefixed("a LangSmith key", ["lsv2_pt_", "lsv2_sk_"], /[a-f\d]{32}_[a-f\d]{10}/),
  prefixed("a Weights & Biases key", "wandb_v1_", /\w{60,}/),
];
