// Values that a system other than Terraform keeps changing, and is right to.
import { dottedNames, lastName, type Path } from "../base/path";
import type { Words } from "../base/text";
import { isTag } from "./attribute-roles";

const OWNERS: readonly { readonly path: RegExp; readonly system: Words }[] = [
  {
    path: /(^|\.)(desired_(capacity|count|size)|replicas|node_count|instance_count|target_size|(read|write)_capacity)$/,
    system: "an autoscaler",
  },
  {
    path: /(^|\.)(image|image_uri|image_tag|docker_image_name|task_definition|s3_object_version|source_code_hash)$/,
    system: "a deployment pipeline",
  },
  { path: /(^|\.)(engine_version|master_version|node_version)$/, system: "automatic upgrades" },
  { path: /(^|\.)(disk_size|allocated_storage)$/, system: "storage autoscaling" },
];

const MACHINE_TAG =
  /^(aws:|hidden-|ms-resource-usage|goog-|AmazonECSManaged$|eks:|karpenter\.sh\/)|\b(kubernetes|k8s|cattle|argoproj|fluxcd)\.io\/|\.googleapis\.com\//;

/** A key in a namespace that a cloud or a controller keeps for itself. */
export function isMachineTag(path: Path): boolean {
  return isTag(path) && MACHINE_TAG.test(lastName(path));
}

/** The kind of system that usually owns the value. `extra` holds the user's own `TYPE.PATH` patterns. */
export function usualOwner(type: string, path: Path, extra: readonly string[]): Words | undefined {
  const name = `${type}.${dottedNames(path)}`;
  if (extra.some((pattern) => matches(pattern, name))) return "another system, as your settings say";
  if (isMachineTag(path)) return "the platform or one of its controllers";
  return isTag(path) ? undefined : OWNERS.find((owner) => owner.path.test(dottedNames(path)))?.system;
}

function matches(pattern: string, name: string): boolean {
  const parts = pattern.split("*").map((part) => part.replace(/[^\w]/g, "\\$&"));
  return new RegExp(`^${parts.join(".*")}($|\\.)`).test(name);
}

/** Resource types that scale the resource that they refer to. */
export function isAutoscaler(type: string): boolean {
  return /horizontal_pod_autoscaler|appautoscaling_target|autoscaling_(policy|schedule)|autoscale_setting|_autoscaler$/.test(
    type,
  );
}
