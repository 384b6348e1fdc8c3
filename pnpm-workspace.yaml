packages:
  - packages/*
  - apps/*
  - tools/*
  - examples/sqlite-sink

engineStrict: true

# Each range stays on the newest major version that supports Node 20.
catalog:
  "@ai-sdk/anthropic": ^3.0.146
  "@ai-sdk/openai": ^3.0.141
  "@anthropic-ai/sdk": ^1.25.0
  # Exact: later minor releases drop Node 20.
  "@aws-sdk/client-s3": 3.1194.0
  "@bufbuild/protobuf": ^2.17.0
  "@hono/node-server": ^2.1.13
  "@huggingface/tokenizers": ^0.2.0
  "@msgpack/msgpack": ^3.1.3
  # Exact, and all four alike: from 3.4.0 they depend on a package that asks for Node 22.
  "@nats-io/jetstream": 3.3.1
  "@nats-io/kv": 3.3.1
  "@nats-io/obj": 3.3.1
  "@nats-io/transport-node": 3.3.1
  "@noble/hashes": ^2.0.1
  "@openai/agents": ^0.14.3
  "@smithy/core": ^3.43.2
  "@standard-schema/spec": ^1.0.0
  # Not 2.8, which depends on a package for geometry.
  "@uwdata/flechette": ~2.7.0
  ai: ^6.0.343
  apache-arrow: ^21.2.0
  commander: ^14.0.3
  csv-parse: ^7.0.3
  hono: ^4.13.28
  import-meta-resolve: ^4.2.0
  jiti: ^2.7.0
  lru-cache: ^11.6.6
  openai: ^6.49.0
  p-limit: ^7.3.3
  p-timeout: ^7.0.1
  parquet-wasm: ^0.8.0
  re2js: ^2.12.0
  smol-toml: ^1.9.1
  string-width: ^8.3.0
  tinypool: ^2.2.0
  typebox: ^1.4.7
  undici: ^7.30.5
  yauzl: ^3.4.0
  zeromq: ^6.8.0
  zod: ^4.6.7
  zstddec: ^0.3.4

overrides:
  # The versions that these two would get ask for Node 22.
  light-my-request>cookie: ^1.0.1
  knip>strip-json-comments: 5.0.3

# Their binaries arrive inside packages, so their install scripts have nothing to do.
allowBuilds:
  esbuild: false
  zeromq: false
