package dev.troupe.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.MemoryBudget;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.stream.BatchSink;
import dev.troupe.columnar.stream.BatchSource;
import dev.troupe.columnar.stream.Poll;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.columnar.vector.SelectedBatch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.load.ReportingSink;
import dev.troupe.storage.table.ScanRequest;
import dev.troupe.storage.table.Split;
import dev.troupe.storage.table.Table;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;

/** A real {@link Storage}, driven as tasks and a driver would drive it. */
public final class TestStorage implements AutoCloseable {
    public static final StructType NUMBERS = StructType.of(new StructField("n", Primitive.BIGINT));

    private static final int BATCH_ROWS = 2000;

    public final MemoryBudget budget = new MemoryBudget(256 << 20);
    public final Storage storage;

    public TestStorage() {
        this("");
    }

    public TestStorage(String warehouse) {
        storage = new Storage(
                budget,
                Settings.DEFAULTS.with(Setting.WAREHOUSE.key(), warehouse).with(Setting.CACHE_SIZE.key(), "0"));
    }

    /** A batch of columns of values as a {@link dev.troupe.Row} holds them. */
    public static Batch batch(StructType schema, List<? extends List<?>> columns) {
        List<VectorBuilder> builders =
                schema.types().stream().map(VectorBuilder::unreserved).toList();
        for (int i = 0; i < schema.size(); i++) {
            for (Object value : columns.get(i)) {
                builders.get(i)
                        .appendValue(Values.fromExternal(value, schema.field(i).dataType()));
            }
        }
        return Batch.of(
                columns.getFirst().size(),
                builders.stream().map(VectorBuilder::vector).toList());
    }

    public static Batch numbers(long... values) {
        return Batch.of(values.length, List.of(new LongVector(values, null)));
    }

    public static List<String> namesIn(Path directory) {
        return Arrays.stream(directory.toFile().list()).sorted().toList();
    }

    public Load begin(StructType schema, Path path, SaveMode mode) {
        return storage.write(schema, "orc", path.toString(), mode, Map.of()).orElseThrow();
    }

    /** Runs one task, with a writer for each of {@code parts}, and returns its report. */
    public byte[] task(Load load, Batch... parts) {
        try (Reservation memory = budget.open("task");
                ReportingSink sink = storage.sink(load.destination(), memory)) {
            for (Batch part : parts) {
                BatchSink.Writer writer = sink.newWriter();
                SelectedBatch slice = new SelectedBatch();
                for (int from = 0; from < part.size(); from += BATCH_ROWS) {
                    int[] rows = IntStream.range(from, Math.min(part.size(), from + BATCH_ROWS))
                            .toArray();
                    assertThat(writer.write(slice.select(part, rows, rows.length)))
                            .isNull();
                }
                writer.finish();
            }
            sink.finish();
            return sink.report();
        }
    }

    /** Adds a file for each of {@code parts} to the directory. */
    public Path append(Path path, StructType schema, Batch... parts) {
        try (Load load = begin(schema, path, SaveMode.Append)) {
            load.commit(List.of(task(load, parts)));
        }
        return path;
    }

    public Table open(Path path) {
        return open(path.toString(), Map.of());
    }

    public Table open(String path, Map<String, String> options) {
        return storage.open("orc", List.of(path), options, null);
    }

    /** One column in the table's order, as a {@link dev.troupe.Row} holds values. */
    public List<@Nullable Object> read(Table table, int column) {
        return read(table.schema().field(column), table.splits(Map.of()));
    }

    public List<@Nullable Object> read(StructField field, List<Split> splits) {
        List<@Nullable Object> values = new ArrayList<>();
        ScanRequest request = new ScanRequest(List.of(field), Map.of(), BATCH_ROWS);
        try (Reservation memory = budget.open("task");
                BatchSource source = storage.scan(request, splits, memory)) {
            BatchSource.Reader reader = source.newReader();
            while (reader.poll() instanceof Poll.Ready(Batch batch)) {
                for (int row = 0; row < batch.size(); row++) {
                    values.add(Values.toExternal(Values.get(batch.column(0), row, field.dataType()), field.dataType()));
                }
            }
        }
        return values;
    }

    public List<@Nullable Object> read(Path path) {
        return read(open(path), 0);
    }

    /** The failure of {@code action}, which must have this code. */
    public static AbstractThrowableAssert<?, ?> assertFails(ErrorCode code, ThrowingCallable action) {
        return assertThatThrownBy(action)
                .isInstanceOfSatisfying(
                        TroupeException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }

    @Override
    public void close() {
        storage.close();
        assertThat(budget.reserved()).as("memory still reserved").isZero();
    }
}
