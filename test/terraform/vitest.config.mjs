import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/terraform/**/*.test.ts"], testTimeout: 180_000 } });
