/**
 * Scans columnar files of any format: shares their rows out to threads, prunes by statistics, decodes columns lazily and
 * caches them. Read {@code ColumnarFormat} first. A format supplies a {@code ColumnarFile}.
 */
@NullMarked
package dev.troupe.storage.scan;

import org.jspecify.annotations.NullMarked;
