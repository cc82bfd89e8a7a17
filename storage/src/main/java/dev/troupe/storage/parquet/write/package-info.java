/** Encodes batches as Parquet files. Read {@code ParquetFileWriter} first. */
@NullMarked
package dev.troupe.storage.parquet.write;

import org.jspecify.annotations.NullMarked;
