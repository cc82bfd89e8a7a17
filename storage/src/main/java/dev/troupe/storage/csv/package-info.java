/** Reads CSV with FastCSV, and writes it. Read {@code CsvFormat} first. */
@NullMarked
package dev.troupe.storage.csv;

import org.jspecify.annotations.NullMarked;
