// Serves the plugin protocol on a Unix socket, and tells Terraform where on stdout.
import { setTimeout } from "node:timers";
import { Buffer } from "node:buffer";
import grpc from "@grpc/grpc-js";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import protobuf from "protobufjs";

const { root } = protobuf.parse(readFileSync(new URL("protocol.proto", import.meta.url), "utf8"));
const ERROR = 1;

/** An error of the fake API, which Terraform shows to the user. */
export class ApiError extends Error {}

function register(server, path, { requestType, responseType }, handler) {
  const [request, response] = [requestType, responseType].map((name) => root.lookupType(name));
  const answer = (call, reply) => {
    try {
      reply(null, handler(call.request));
    } catch (error) {
      if (error instanceof ApiError) reply(null, { problems: [{ severity: ERROR, summary: error.message }] });
      else reply({ code: grpc.status.INTERNAL, details: error.stack });
    }
  };
  server.register(
    path,
    answer,
    (message) => Buffer.from(response.encode(message).finish()),
    (bytes) => request.decode(bytes),
    "unary",
  );
}

export function serve(handlers) {
  const server = new grpc.Server();
  for (const method of root.lookupService("Provider").methodsArray) {
    register(server, `/tfplugin6.Provider/${method.name}`, method, handlers[method.name] ?? (() => ({})));
  }
  register(server, "/plugin.GRPCController/Shutdown", { requestType: "Empty", responseType: "Empty" }, () => {
    setTimeout(() => process.exit(0), 5);
    return {};
  });

  const folder = mkdtempSync(join(tmpdir(), "plugin"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const socket = join(folder, "socket");
  server.bindAsync(`unix:${socket}`, grpc.ServerCredentials.createInsecure(), (error) => {
    if (error) throw error;
    console.log(`1|6|unix|${socket}|grpc|`);
  });
}
