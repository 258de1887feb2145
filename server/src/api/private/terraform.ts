import { machine } from "../../host/processes";
import type { Failure } from "../../terraform/failure";
import { Terraform } from "../../terraform/terraform";
import type { Analysis } from "../../workspace/analyse-root";
import type { RunFailure, RunOptions } from "../terraform";

export function terraformOf({ root, reporting: { outputMask } }: Analysis, options: RunOptions): Terraform {
  return new Terraform(machine, { ...options, folder: root.folder, mask: (text) => outputMask.string(text) });
}

export function clearFailure({ advice, output }: Failure, { reporting: { outputMask } }: Analysis): RunFailure {
  return { advice: outputMask.string(advice), output: outputMask.complaint(output) };
}
