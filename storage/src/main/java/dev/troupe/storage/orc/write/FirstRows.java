package dev.troupe.storage.orc.write;

import dev.troupe.columnar.hash.KeyTable;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BatchBuilder;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.CharType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.orc.OrcConf;

/**
 * The rows that a file starts with, held back until they show which strings are too varied for a dictionary. orc-core
 * would decide the same from the same rows, but only after putting them all in a search tree, which is slow.
 */
final class FirstRows {
    private static final int ENOUGH = ((Number) OrcConf.ROW_INDEX_STRIDE.getDefaultValue()).intValue();
    private static final double MOST_DISTINCT_SHARE =
            ((Number) OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.getDefaultValue()).doubleValue();
    /** orc-core parses the list of columns, so those with other names are left for it to judge. */
    private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

    private final StructType schema;
    private final long mostBytes;
    private final Reservation memory;
    private final int[] judged;
    private final BatchBuilder rows;
    private int largestBatch;

    FirstRows(StructType schema, long mostBytes, Reservation memory) {
        this.schema = schema;
        this.mostBytes = mostBytes;
        this.memory = memory;
        judged = IntStream.range(0, schema.size())
                .filter(i -> (schema.field(i).dataType() == Primitive.STRING
                                || schema.field(i).dataType() instanceof CharType)
                        && PLAIN_NAME.matcher(schema.field(i).name()).matches())
                .toArray();
        rows = new BatchBuilder(schema.types(), memory);
    }

    /** Keeps a batch, unless there is no need or no room for more. */
    boolean hold(Batch batch) {
        if (judged.length == 0 || rows.size() >= ENOUGH || rows.reservedBytes() >= mostBytes) {
            return false;
        }
        rows.append(batch);
        largestBatch = Math.max(largestBatch, batch.size());
        return true;
    }

    /** The columns to store without a dictionary. There are none if the rows are too few to tell, and not the {@code whole} file. */
    List<String> variedColumns(boolean whole) {
        return whole || rows.size() >= ENOUGH
                ? Arrays.stream(judged)
                        .filter(i -> isVaried(rows.batch().column(i)))
                        .mapToObj(i -> schema.field(i).name())
                        .toList()
                : List.of();
    }

    /** Hands the rows on, and frees them. */
    void drain(Consumer<Batch> target) {
        Batch all = rows.batch();
        SelectedBatch slice = new SelectedBatch();
        for (int from = 0; from < all.size(); from += largestBatch) {
            int[] listed = IntStream.range(from, Math.min(all.size(), from + largestBatch))
                    .toArray();
            target.accept(slice.select(all, listed, listed.length));
        }
        rows.release();
    }

    private boolean isVaried(Vector strings) {
        try (Reservation scratch = memory.child("distinct strings")) {
            KeyTable distinct = new KeyTable(List.of(Primitive.STRING), scratch);
            distinct.number(List.of(strings), rows.size());
            long nulls = IntStream.range(0, rows.size()).filter(strings::isNull).count();
            return distinct.size() - Long.signum(nulls) > MOST_DISTINCT_SHARE * (double) (rows.size() - nulls);
        }
    }
}
