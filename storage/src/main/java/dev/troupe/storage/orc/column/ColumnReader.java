package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;
import dev.troupe.storage.orc.file.BoundColumn;
import dev.troupe.storage.orc.file.OrcFile;
import dev.troupe.storage.orc.file.Stripe;
import dev.troupe.storage.orc.stream.Bits;
import dev.troupe.storage.orc.stream.Positions;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads any rows of one column of one stripe, a batch at a time. It gets to a batch by the row index if that is nearer
 * than where it stands. NULLs are put back here, for all types alike: the decoders see only values. The
 * parts of a nested column have readers of their own, which the decoder loads and which seek along with this one.
 */
public final class ColumnReader implements AutoCloseable {
    private static final int SKIP_ROWS = 1 << 12;
    /** Picking values one by one pays when at most one in this many is wanted. */
    private static final int SPARSE = 4;

    private final OrcFile file;
    private final Stripe stripe;
    private final BoundColumn column;
    private final ColumnStreams streams;
    private final @Nullable Bits presence;
    private final ValueDecoder decoder;
    private final Scratch spread = new Scratch();
    private final Scratch ranks = new Scratch();
    private final Scratch pickedRanks = new Scratch();

    /** The row of the stripe that follows the batch. */
    private int nextRow;

    private int rowCount;
    private int valueCount;
    /** 1 for each row of the batch that has a value. */
    private byte[] present = {};
    /** How many rows have been picked from the batch. */
    private int picked;

    private boolean ranked;
    private @Nullable Vector whole;

    /** The stripe's dictionary is read only if it is not {@code known} already. */
    public ColumnReader(
            OrcFile file,
            Stripe stripe,
            BoundColumn column,
            SharedDictionaries dictionaries,
            @Nullable Dictionary known) {
        this.file = file;
        this.stripe = stripe;
        this.column = column;
        this.streams = new ColumnStreams(file, stripe, column, dictionaries);
        this.presence = streams.presence();
        this.decoder = streams.values(known);
    }

    /** Makes {@code count} rows of the stripe the batch, from {@code firstRow} on. */
    public void load(int firstRow, int count) {
        if (firstRow != nextRow) {
            approach(firstRow);
            while (nextRow < firstRow) {
                loadNext(Math.min(SKIP_ROWS, firstRow - nextRow));
            }
        }
        loadNext(count);
    }

    public Vector all() {
        if (whole == null) {
            if (valueCount == 0) {
                whole = Vectors.constant(column.type(), null, rowCount);
            } else if (valueCount == rowCount) {
                whole = decoder.all(valueCount);
            } else {
                whole = withNulls(
                        Vectors.gather(decoder.all(valueCount), ranks(), rowCount, spread),
                        Vectors.identity(rowCount),
                        rowCount,
                        spread);
            }
        }
        return whole;
    }

    /** The listed rows of the batch, in any order. */
    public Vector gather(int[] rows, int count, Scratch out) {
        picked += count;
        Vector few = whole == null && valueCount > 0 && picked <= rowCount / SPARSE && neverDescend(rows, count)
                ? pick(rows, count, out)
                : null;
        return few != null ? few : Vectors.gather(all(), rows, count, out);
    }

    @Override
    public void close() {
        streams.close();
    }

    /** Seeks to the last indexed row up to {@code row}, unless the reader is between the two already. */
    private void approach(int row) {
        int stride = file.footer().groupRows();
        int group = row / stride;
        if (nextRow >= group * stride && nextRow < row) {
            return;
        }
        if (isIndexed()) {
            seek(reader -> new Positions(
                    file.rowIndex(stripe, reader.column).positions().get(group)));
            nextRow = group * stride;
        } else if (nextRow > row) {
            seek(_ -> Positions.START);
            nextRow = 0;
        }
    }

    private boolean isIndexed() {
        return !file.rowIndex(stripe, column).isEmpty()
                && streams.children().stream().allMatch(ColumnReader::isIndexed);
    }

    private void seek(Function<ColumnReader, Positions> place) {
        Positions positions = place.apply(this);
        if (presence != null) {
            presence.seek(positions);
        }
        decoder.seek(positions);
        streams.children().forEach(child -> child.seek(place));
    }

    /** Makes the next {@code count} rows the batch. */
    void loadNext(int count) {
        rowCount = count;
        valueCount = count;
        if (presence != null) {
            present = presence.load(count);
            valueCount = sum(present, count);
        }
        decoder.load(valueCount);
        nextRow += count;
        picked = 0;
        ranked = false;
        whole = null;
    }

    private @Nullable Vector pick(int[] rows, int count, Scratch out) {
        if (valueCount == rowCount) {
            return decoder.pick(rows, count, out);
        }
        Vector values = decoder.pick(Vectors.gather(ranks(), rows, count, pickedRanks.ids(count)), count, out);
        return values == null ? null : withNulls(values, rows, count, out);
    }

    /** For each row, its place among the batch's values. A NULL row borrows the value of a neighbour. */
    private int[] ranks() {
        int[] places = ranks.ids(rowCount);
        if (!ranked) {
            for (int i = 0, seen = 0; i < rowCount; i++) {
                seen += present[i];
                places[i] = Math.max(0, seen - 1);
            }
            ranked = true;
        }
        return places;
    }

    private Vector withNulls(Vector values, int[] rows, int count, Scratch out) {
        boolean[] nulls = out.nulls(count);
        for (int i = 0; i < count; i++) {
            nulls[i] = present[rows[i]] == 0;
        }
        return values.withNulls(nulls);
    }

    private static int sum(byte[] flags, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += flags[i];
        }
        return sum;
    }

    private static boolean neverDescend(int[] rows, int count) {
        int signs = 0;
        for (int i = 1; i < count; i++) {
            signs |= rows[i] - rows[i - 1];
        }
        return signs >= 0;
    }
}
