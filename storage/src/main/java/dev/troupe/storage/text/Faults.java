package dev.troupe.storage.text;

import dev.troupe.TroupeException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The malformed rows of one batch. */
public final class Faults {
    private final BitSet rows = new BitSet();
    private int firstRow = Integer.MAX_VALUE;
    private long firstLine;
    private @Nullable String firstColumn;
    private String firstProblem = "";
    private long[] lines = new long[8];

    /** Notes the line within the chunk at which a row starts. Rows are noted in order, each before its faults. */
    public void locate(int row, long line) {
        lines = row < lines.length ? lines : Arrays.copyOf(lines, 2 * row);
        lines[row] = line;
    }

    /** {@code column} is as a message names it, or null if the record as a whole is at fault. */
    public void add(int row, @Nullable String column, String problem) {
        rows.set(row);
        if (row < firstRow) {
            firstRow = row;
            firstLine = lines[row];
            firstColumn = column;
            firstProblem = problem;
        }
    }

    BitSet rows() {
        return rows;
    }

    TroupeException first(Chunk<?> chunk) {
        return chunk.malformed(firstLine, firstColumn, firstProblem);
    }

    void clear() {
        rows.clear();
        firstRow = Integer.MAX_VALUE;
    }
}
