/** ORC's streams, from a file's bytes through decompression to runs of numbers. Read {@code ByteStream} first. */
@NullMarked
package dev.troupe.storage.orc.stream;

import org.jspecify.annotations.NullMarked;
