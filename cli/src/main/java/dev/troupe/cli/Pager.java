package dev.troupe.cli;

import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Values;
import dev.troupe.columnar.vector.VectorBuilder;
import dev.troupe.storage.text.RowPrinter;
import dev.troupe.types.DataType;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Gathers rows into batches for the printer of a file format, and passes its text on. */
final class Pager {
    private static final int ROWS = 256;

    private final RowPrinter printer;
    private final List<DataType> types;
    private final List<VectorBuilder> columns;
    private final ByteArrayOutputStream printed;
    private final PrintWriter out;
    private boolean started;
    private int rows;

    /** {@code printer} prints to {@code printed}. */
    Pager(RowPrinter printer, StructType schema, ByteArrayOutputStream printed, PrintWriter out) {
        this.printer = printer;
        this.printed = printed;
        this.out = out;
        types = schema.types();
        columns = types.stream().map(VectorBuilder::unreserved).toList();
    }

    /** Adds a row of values as a {@link Row} holds them. */
    void add(IntFunction<@Nullable Object> values) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendValue(Values.fromExternal(values.apply(i), types.get(i)));
        }
        if (++rows == ROWS) {
            flush();
        }
    }

    void flush() {
        try {
            if (!started) {
                started = true;
                printer.start();
            }
            printer.print(
                    Batch.of(rows, columns.stream().map(VectorBuilder::vector).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.print(printed.toString(StandardCharsets.UTF_8));
        printed.reset();
        columns.forEach(VectorBuilder::clear);
        rows = 0;
    }
}
