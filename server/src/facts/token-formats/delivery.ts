// Code hosts, CI, registries and the tools around them.
import { marked, prefixed, shaped, type TokenFormat, withUuid } from "./format";

export const DELIVERY_TOKENS: readonly TokenFormat[] = [
  // github.blog/changelog/2026-05-15-github-app-installation-tokens-per-request-override-header
  prefixed("a GitHub App token", "ghs_", /[\w-]{10,512}\.[\w-]{10,}\.[\w-]{16,}/),
  prefixed("a GitHub token", ["ghp_", "gho_", "ghu_", "ghs_", "ghr_"], /[A-Za-z\d]{36,}/),
  prefixed("a fine-grained GitHub token", "github_pat_", /\w{60,}/),
  // github.com/gitlabhq/gitlabhq, doc/security/tokens/_index.md. A routable token ends in a version and a checksum.
  prefixed(
    "a GitLab token",
    ["pat", "oas", "dt", "rt", "rtr", "cbt", "ptt", "ft", "imt", "agent", "wt", "soat", "ffct"].map((of) => `gl${of}-`),
    /[\w-]{20,}(?:\.[\w-]{10,}\.[\w-]{16,}|(?:\.[a-z\d]{2})?\.[a-z\d]{9})?/,
  ),
  // gitlab.com/gitlab-org/gitlab/-/merge_requests/109063
  prefixed("a GitLab runner registration token", "GR1348941", /[\w-]{20,}/),
  prefixed("an Atlassian token", ["ATATT", "ATCTT"], /[\w=-]{100,}/),
  prefixed("a Bitbucket app password", "ATBB", /[A-Za-z\d]{28,}/),
  prefixed("a Bitbucket Data Center token", "BBDC-", /[A-Za-z\d+/]{40,}={0,2}/),
  prefixed("a Sourcegraph token", "sgp_", /(?:[a-f\d]{16}_|local_)?[a-f\d]{40}/),

  // circleci.com/changelog/new-format-for-api-access-tokens
  prefixed("a CircleCI token", ["CCIPAT_", "CCIPRJ_"], /[A-Za-z\d]{16,24}_[A-Za-z\d]{40,}/),
  // buildkite.com/docs/platform/security/tokens
  prefixed(
    "a Buildkite token",
    ["bkua_", "bkaa_", "bkaj_", "bkar_", "bkct_", "bkpt_", "bkpat_", "bkps_"],
    /(?:[\w-]{1,512}\.){0,2}[\w-]{32,}/,
  ),
  // github.com/harness/mcp-server
  prefixed("a Harness token", ["pat.", "sat."], /[\w-]{22}\.[A-Za-z\d]{24}\.[A-Za-z\d]{20,}/),
  // github.com/OctopusDeploy/go-octopusdeploy, pkg/client/octopusdeploy.go
  shaped("an Octopus Deploy key", /API-[A-Z\d]{25,40}/),
  marked("an HCP Terraform token", /[A-Za-z\d]{14}/, ".atlasv1.", /[\w=-]{60,}/),
  prefixed("a Pulumi token", "pul-", /[a-f\d]{40}/),
  prefixed("an Infracost key", "ico-", /[A-Za-z\d]{32}/),
  shaped("a LaunchDarkly key", withUuid(/(?:api|sdk)-UUID/)),
  prefixed("a Postman key", "PMAK-", /[a-f\d]{24}-[a-f\d]{34}/),

  // github.com/SonarSource/sonarqube, TokenGeneratorImpl.java
  prefixed("a SonarQube token", ["squ_", "sqa_", "sqp_"], /[a-f\d]{40}/),
  // github.com/SonarSource/sonar-text, sonarqube-scoped-org-token.yaml
  prefixed("a SonarQube Cloud token", "sqco_", /[A-Za-z\d]{40,}/),
  // github.com/snyk/go-application-framework, pkg/auth/tokenauthenticator.go
  prefixed("a Snyk token", ["snyk_uat.", "snyk_sat."], /[A-Za-z\d]{8}\.[\w-]{8,}\.[\w-]{4,}/),

  // github.com/jfrog/jfrog-client-go, http/httpclient/client.go
  prefixed("a JFrog API key", "AKCp", /[A-Za-z\d]{60,}/),
  prefixed("a JFrog reference token", "cmVmd", /[A-Za-z\d]{50,}/),
  prefixed("a Cloudsmith key", "csa_", /[A-Za-z\d]{36,}/),
  prefixed("a Docker Hub token", ["dckr_pat_", "dckr_oat_"], /[\w-]{24,}/),
  // github.com/microsoft/security-utilities
  prefixed("an npm token", "npm_", /[A-Za-z\d]{36,}/),
  // github.com/pypi/warehouse, docs/user/api/secrets.md
  prefixed("a PyPI token", "pypi-", /Ag[\w-]{50,}|[\w-]{85,}/),
  // github.com/microsoft/security-utilities
  shaped("a NuGet key", /oy2[a-z\d]{43}/),
  prefixed("a RubyGems key", "rubygems_", /[a-f\d]{48}/),
];
