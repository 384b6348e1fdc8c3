export { type ContractOptions, type ContractTest, contractTests, type TestDestination } from "./contract-tests.ts";
export { type MemorySink, memorySink } from "./memory-sink.ts";
