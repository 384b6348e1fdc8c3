export { decodeMsgpack } from "./decode.ts";
export { encodeMsgpack } from "./encode.ts";
export { decodeReply, parseWireEpisode, type ReplyResult, type TensorField, type WireResult } from "./reply.ts";
export { Tensor, type TensorData } from "./tensor.ts";
