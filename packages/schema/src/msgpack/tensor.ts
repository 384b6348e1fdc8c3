const ARRAY_OF_DTYPE = {
  bool: Uint8Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
};

export type TensorData =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** A numpy array or a torch tensor. It is left out of JSON. */
export class Tensor {
  /** numpy's name for the element type, such as `int32`. */
  readonly dtype: string;
  readonly shape: readonly number[];
  /** The elements in row-major order. A 16-bit float is given as its bits, and an unknown `dtype` as bytes. */
  readonly data: TensorData;

  constructor(dtype: string, shape: readonly number[], data: TensorData) {
    this.dtype = dtype;
    this.shape = shape;
    this.data = data;
  }

  toJSON(): undefined {
    return undefined;
  }
}

/** The tensor that a decoded map stands for, if it is marked as one. Throws if its bytes do not fill its shape. */
export function tensorFromWire(map: Record<string, unknown>): Tensor | undefined {
  if (map.__nd__ !== true && map.__torch_tensor__ !== true) return undefined;
  const { dtype, shape, data } = map;
  if (typeof dtype !== "string" || !Array.isArray(shape) || !(data instanceof Uint8Array)) return undefined;
  if (!Object.hasOwn(ARRAY_OF_DTYPE, dtype)) return new Tensor(dtype, shape, data);

  const Elements = ARRAY_OF_DTYPE[dtype as keyof typeof ARRAY_OF_DTYPE];
  if (shape.reduce((bytes, size) => bytes * size, Elements.BYTES_PER_ELEMENT) !== data.length) {
    throw new RangeError(`${data.length} bytes do not fill a tensor of ${dtype} with shape [${shape.join(", ")}]`);
  }
  // The decoder gives each byte string a buffer of its own, so the elements are aligned.
  return new Tensor(dtype, shape, new Elements(data.buffer as ArrayBuffer));
}

export function tensorToWire({ dtype, shape, data }: Tensor): Record<string, unknown> {
  return { __nd__: true, dtype, shape, data: new Uint8Array(data.buffer, data.byteOffset, data.byteLength) };
}
