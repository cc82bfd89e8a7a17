package dev.troupe;

import org.jspecify.annotations.Nullable;

/** Turns a value as a {@link Row} holds it into one of the Java type that a program has asked for. */
interface Decoder {
    @Nullable
    Object decode(@Nullable Object value);
}
