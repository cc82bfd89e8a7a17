/** Hashes, digests, and the encodings between bytes and text. */
@NullMarked
package dev.troupe.columnar.function.codec;

import org.jspecify.annotations.NullMarked;
