package dev.troupe.storage.scan;

/**
 * Some rows of one row group. Rows are counted from the start of the section.
 *
 * @param wholeGroup whether the scan goes through all of the row group
 */
record Rows(int group, int groupStart, int groupRows, boolean wholeGroup, int first, int count) {
    int end() {
        return first + count;
    }

    Rows part(int from, int rows) {
        return new Rows(group, groupStart, groupRows, wholeGroup, from, rows);
    }
}
