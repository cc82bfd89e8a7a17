package dev.troupe.storage.csv;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.text.ColumnPrinter;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.text.RowPrinter;
import dev.troupe.storage.text.TextOptions;
import dev.troupe.types.StructType;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Prints batches as CSV, straight from their bytes: FastCSV's writer needs a string for each value, and knows neither an
 * escape character nor a separator of several. NULL is an empty field, and the empty string is {@code ""}.
 */
public final class CsvPrinter implements RowPrinter {
    private static final String QUOTE_ALL = "quoteAll";
    private static final String LINE_SEPARATOR = "lineSep";
    private static final String DIALECT = "dialect";
    static final List<String> NAMES = List.of(QUOTE_ALL, LINE_SEPARATOR, DIALECT);

    /** A spreadsheet runs text that starts with one of these. */
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private static final int FLUSH_BYTES = 1 << 15;

    private final StructType schema;
    private final OutputStream out;
    private final CsvDialect dialect;
    private final boolean quoteAll;
    private final boolean spreadsheet;
    private final boolean byteOrderMark;
    private final byte[] separator;
    private final byte[] lineEnd;
    private final byte[] nullValue;
    /** The bytes that a value must be quoted for. */
    private final boolean[] special = new boolean[256];

    private final List<ColumnPrinter> printers;
    private byte[] buffer = new byte[256];
    private int used;

    public CsvPrinter(FormatOptions options, StructType schema, OutputStream out) {
        this.schema = schema;
        this.out = out;
        dialect = CsvDialect.of(options);
        if (IntStream.of(dialect.quote(), dialect.escape()).anyMatch(mark -> mark >= 0x80 && mark != CsvDialect.NONE)) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "CSV is written only with a quote and an escape that are ASCII characters.");
        }
        TextOptions text = TextOptions.of(options);
        quoteAll = options.flag(QUOTE_ALL);
        spreadsheet =
                options.choice(DIALECT, "plain", List.of("plain", "excel")).equals("excel");
        byteOrderMark = spreadsheet && text.encoding().equals(StandardCharsets.UTF_8);
        separator = utf8(Objects.requireNonNullElse(dialect.separator(), ","));
        lineEnd = utf8(options.choice(LINE_SEPARATOR, spreadsheet ? "\r\n" : "\n", List.of("\n", "\r\n", "\r")));
        nullValue = utf8(dialect.nullValue());
        // A reader that is told no separator could take any that it looks for to be this file's. A spreadsheet has its
        // own.
        String marks = "\r\n" + dialect.quote()
                + (dialect.separator() == null || schema.size() == 1 || spreadsheet ? ",;\t|" : "");
        marks.chars().filter(mark -> mark < 0x80).forEach(mark -> special[mark] = true);
        if (dialect.escape() < 0x80) {
            special[dialect.escape()] = true;
        }
        special[separator[0] & 0xFF] = true;
        special[separator[separator.length - 1] & 0xFF] = true;
        printers = schema.types().stream()
                .map(type -> new ColumnPrinter(type, text.style()))
                .toList();
    }

    @Override
    public void start() throws IOException {
        if (byteOrderMark) {
            append(utf8("\uFEFF"));
        }
        for (int column = 0; dialect.header() && column < schema.size(); column++) {
            byte[] name = utf8(schema.field(column).name());
            field(name, 0, name.length, true);
            append(column == schema.size() - 1 ? lineEnd : separator);
        }
        flush();
    }

    @Override
    public void print(Batch batch) throws IOException {
        BytesVector[] columns = new BytesVector[schema.size()];
        Arrays.setAll(columns, column -> printers.get(column).print(batch.column(column), batch.size()));
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < columns.length; column++) {
                BytesVector texts = columns[column];
                if (texts.isNull(row)) {
                    append(nullValue);
                } else {
                    field(
                            texts.data(),
                            texts.starts()[row],
                            texts.ends()[row],
                            spreadsheet && !schema.field(column).dataType().isNumeric());
                }
                append(column == columns.length - 1 ? lineEnd : separator);
            }
            if (used >= FLUSH_BYTES) {
                flush();
            }
        }
        flush();
    }

    private void field(byte[] data, int from, int to, boolean isText) {
        boolean defused = spreadsheet && isText && isFormula(data, from, to);
        room(2 * (to - from) + 3);
        if (!quoteAll && !defused && !needsQuotes(data, from, to)) {
            System.arraycopy(data, from, buffer, used, to - from);
            used += to - from;
            return;
        }
        if (dialect.quote() == CsvDialect.NONE) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "The value '%s' needs quotes in CSV, and the option quote has turned them off."
                            .formatted(new String(data, from, Math.min(60, to - from), StandardCharsets.UTF_8)));
        }
        byte quote = (byte) dialect.quote();
        byte escape = (byte) dialect.escape();
        buffer[used++] = quote;
        if (defused) {
            buffer[used++] = '\'';
        }
        for (int at = from; at < to; at++) {
            if (data[at] == quote || data[at] == escape) {
                buffer[used++] = escape;
            }
            buffer[used++] = data[at];
        }
        buffer[used++] = quote;
    }

    private boolean needsQuotes(byte[] data, int from, int to) {
        // 0xEF starts a byte order mark, which a reader would drop from the start of a file.
        if (from == to
                || (data[from] >= 0 && data[from] <= ' ')
                || data[from] == dialect.comment()
                || data[from] == (byte) 0xEF
                || (dialect.trimRight() && data[to - 1] <= ' ')
                || Arrays.equals(data, from, to, nullValue, 0, nullValue.length)
                || (to - from == 5 && data[from] == 's' && data[from + 3] == '=')) {
            return true;
        }
        for (int at = from; at < to; at++) {
            if (special[data[at] & 0xFF]) {
                return true;
            }
        }
        return false;
    }

    private static boolean isFormula(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] == ' ') {
            at++;
        }
        return at < to && FORMULA_STARTS.indexOf(data[at]) >= 0;
    }

    private void append(byte[] bytes) {
        room(bytes.length);
        for (byte unit : bytes) {
            buffer[used++] = unit;
        }
    }

    private void room(int length) {
        if (length > buffer.length - used) {
            buffer = Arrays.copyOf(buffer, Math.max(used + length, 2 * buffer.length));
        }
    }

    private void flush() throws IOException {
        out.write(buffer, 0, used);
        used = 0;
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
