package dev.offstage.core.internal.types;

import java.util.function.Function;

/** How the game turns the objects of a type into bytes, and back. */
public record Codec(Function<Object, byte[]> encode, Function<byte[], Object> decode) {}
