/** What a Parquet file says about itself: its footer, schema and codecs. Read {@code ParquetFooter} first. */
@NullMarked
package dev.troupe.storage.parquet.file;

import org.jspecify.annotations.NullMarked;
