import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // These need a real VS Code or a real Terraform, and have commands of their own.
    exclude: ["test/editor/**", "test/terraform/**"],
    testTimeout: 60_000,
  },
});
