import { expect, test } from "vitest";
import { isBundled } from "../../server/src/facts/bundled/schema";
import { TABLES } from "../../server/src/facts/bundled/tables";
import { statefulTypes } from "../../server/src/facts/stateful-types";
import { aws } from "../../server/src/facts/stateful/aws";
import { azurerm } from "../../server/src/facts/stateful/azurerm";
import { signOfData } from "../../server/src/facts/stateful/evidence";
import { google } from "../../server/src/facts/stateful/google";

const bundledTypes = TABLES.flatMap(({ name, rows }) => (rows.match(/^_\w+(?==)/gm) ?? []).map((rest) => name + rest));

test("each type is in its provider's schema, but for those of older releases and of google-beta", () => {
  expect([...statefulTypes().keys()].filter((type) => !isBundled(type)).sort()).toEqual([
    "aws_simpledb_domain",
    "azurerm_data_lake_store",
    "azurerm_mariadb_database",
    "azurerm_mariadb_server",
    "azurerm_mysql_database",
    "azurerm_mysql_server",
    "azurerm_sql_database",
    "azurerm_sql_managed_database",
    "azurerm_sql_managed_instance",
    "azurerm_sql_server",
    "google_compute_machine_image",
    "google_firebase_database_instance",
    "google_vertex_ai_metadata_store",
  ]);
});

test.each([aws, azurerm, google])("no type has two rows (%#)", (rows) => {
  const types = rows().flatMap(([, names]) => names.split(/\s+/));
  expect(types.filter((type, index) => types.indexOf(type) !== index)).toEqual([]);
});

// A bundled type with no row counts as holding nothing. Go through a new release's types before you raise these.
test("the tables were drawn up from the bundled releases", () => {
  expect(Object.fromEntries(TABLES.map(({ name, version }) => [name, version]))).toMatchObject({
    aws: "6.46.0",
    azurerm: "4.74.0",
    google: "7.33.0",
    kubernetes: "3.1.0",
    postgresql: "1.26.0",
    vault: "5.9.0",
  });
});

test("most of the known types that are named like a store do hold data", () => {
  const named = bundledTypes.filter((type) => signOfData(type, []) !== undefined);
  expect(named.length).toBeGreaterThan(90);
  expect(named.filter((type) => statefulTypes().has(type)).length / named.length).toBeGreaterThan(0.8);
});
