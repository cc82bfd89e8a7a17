package dev.troupe.storage.orc.file;

import dev.troupe.storage.scan.Section;

/**
 * Where a stripe lies in its file.
 *
 * @param number its place among the file's stripes
 * @param streamBytes the length of its streams, which its footer follows
 */
public record Stripe(int number, long firstRow, int rowCount, long offset, long streamBytes, long footerBytes)
        implements Section {}
