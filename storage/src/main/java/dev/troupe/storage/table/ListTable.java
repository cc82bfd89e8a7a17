package dev.troupe.storage.table;

import dev.troupe.Row;
import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.types.DataType;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A program's own rows. A value is converted only when a scan reads it. The columns are named by their positions, since
 * the program's names need not differ.
 */
public final class ListTable implements Table {
    private static final int SAMPLE_ROWS = 1 << 10;

    private final StructType schema;
    private final List<Row> rows;
    private final Map<Integer, ColumnStatistics> statistics = new HashMap<>();
    private @Nullable Batch sample;

    public ListTable(StructType columns, List<Row> rows) {
        this.rows = rows;
        schema = new StructType(IntStream.range(0, columns.size())
                .mapToObj(i -> new StructField(
                        "_" + i,
                        columns.field(i).dataType().queried(),
                        columns.field(i).nullable()))
                .toList());
    }

    @Override
    public String name() {
        return "list";
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rows.size();
    }

    @Override
    public boolean isCounted() {
        return true;
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return statistics.computeIfAbsent(column, _ -> estimate(sampled(column).toList()));
    }

    @Override
    public Batch sample() {
        if (sample == null) {
            List<Vector> columns = new ArrayList<>();
            for (int i = 0; i < schema.size(); i++) {
                VectorBuilder column = VectorBuilder.unreserved(schema.field(i).dataType());
                sampled(i).forEach(column::appendValue);
                columns.add(column.vector());
            }
            sample = Batch.of(Math.min(rows.size(), SAMPLE_ROWS), columns);
        }
        return sample;
    }

    /** One split, so that the rows keep their order. */
    @Override
    public List<Split> splits(Map<Integer, Domain> domains) {
        Map<String, List<@Nullable Object>> columns = new HashMap<>();
        for (int i = 0; i < schema.size(); i++) {
            columns.put(schema.field(i).name(), values(i));
        }
        return List.of(new Split.OfValues(columns, rows.size()));
    }

    private List<@Nullable Object> values(int column) {
        DataType type = schema.field(column).dataType();
        return new AbstractList<>() {
            @Override
            public @Nullable Object get(int row) {
                return Values.fromExternal(rows.get(row).get(column), type);
            }

            @Override
            public int size() {
                return rows.size();
            }
        };
    }

    /** The values of the same few rows in each column. */
    private Stream<@Nullable Object> sampled(int column) {
        IntStream positions = rows.size() <= SAMPLE_ROWS
                ? IntStream.range(0, rows.size())
                : new Random(rows.size()).ints(SAMPLE_ROWS, 0, rows.size());
        return positions.mapToObj(values(column)::get);
    }

    /** A value that the sample has once stands for many that it lacks. */
    private ColumnStatistics estimate(List<@Nullable Object> sampled) {
        Map<Object, Long> counts = sampled.stream()
                .filter(Objects::nonNull)
                .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
        double size = Math.max(1, sampled.size());
        long single = counts.values().stream().filter(count -> count == 1).count();
        double unseen = single * (rows.size() / size - 1) * single / size;
        double bytes = counts.keySet().stream()
                .mapToInt(value -> value instanceof Bytes text ? text.array().length : Long.BYTES)
                .average()
                .orElse(0);
        return new ColumnStatistics(
                sampled.stream().filter(Objects::isNull).count() / size, counts.size() + unseen, null, null, bytes);
    }
}
