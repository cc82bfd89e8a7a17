package dev.troupe.storage.scan;

import java.util.List;

/** Rows whose columns lie together in a file: a stripe in ORC, and what Parquet calls a row group. */
public interface Section {
    /** Its place in the file, as the format counts. */
    int number();

    long firstRow();

    int rowCount();

    /** The one of {@code sections} that holds {@code row}, which must be in the file. */
    static <S extends Section> S holding(long row, List<S> sections) {
        int low = 0;
        int high = sections.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (sections.get(middle).firstRow() <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return sections.get(low);
    }
}
