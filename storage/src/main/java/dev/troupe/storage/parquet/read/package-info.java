/** Decodes Parquet's pages into vectors. Read {@code FieldReader} first, then {@code ChunkReader}. */
@NullMarked
package dev.troupe.storage.parquet.read;

import org.jspecify.annotations.NullMarked;
