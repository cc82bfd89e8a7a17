package dev.troupe.storage.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.troupe.columnar.text.TextStyle;
import dev.troupe.storage.format.TypeGuess;
import dev.troupe.storage.text.Chunk;
import dev.troupe.types.Primitive;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a file as one separator divides them.
 *
 * @param rows those that are not blank
 * @param first the place among them of the header or, if there is none, of the first record
 * @param broken whether they stop short at quotes that make no sense with this separator
 */
record CsvHead(String separator, List<Row> rows, int first, boolean broken) {
    static final int MOST_COLUMNS = 20_480;

    private static final int MOST_ROWS = 64;
    private static final int MOST_TITLE_ROWS = 10;
    private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
    private static final Pattern OTHER_THAN_DECIMAL_COMMA = Pattern.compile("(?<!\\d),|,(?!\\d)");

    /**
     * @param end where the record ends in the text
     * @param afterBlank whether an empty row comes before it
     */
    record Row(List<String> cells, int line, int end, boolean afterBlank) {
        long filled() {
            return cells.stream().filter(cell -> !cell.isBlank()).count();
        }
    }

    /**
     * The head by the given separator, or else by the one that makes a table of the text; a comma if none does.
     *
     * @param expectedWidth the columns of the schema, or 0
     */
    static CsvHead find(
            Chunk<?> chunk, int start, boolean whole, CsvDialect dialect, @Nullable String given, int expectedWidth) {
        if (given != null) {
            return read(chunk, start, whole, dialect, given);
        }
        List<CsvHead> heads = SEPARATORS.stream()
                .filter(separator -> separator.charAt(0) != dialect.quote() && separator.charAt(0) != dialect.comment())
                .map(separator -> read(chunk, start, whole, dialect, separator))
                .toList();
        List<CsvHead> tables = heads.stream()
                .filter(head -> head.isTable(dialect.header(), expectedWidth))
                .sorted(Comparator.comparingInt(
                        head -> head.rows.get(head.first).line()))
                .toList();
        if (tables.isEmpty()) {
            return heads.getFirst();
        }
        CsvHead best = tables.getFirst();
        if (!dialect.header()
                && best.separator.equals(",")
                && tables.size() > 1
                && best.rows.size() > 1
                && tables.get(1).rows.getFirst().cells().stream().allMatch(cell -> cell.indexOf(dialect.quote()) < 0)
                && best.rows.stream()
                        .noneMatch(row -> OTHER_THAN_DECIMAL_COMMA
                                .matcher(String.join(",", row.cells()))
                                .find())) {
            throw chunk.malformed(
                    1,
                    null,
                    "its separator could be ',' or '%s'. The option sep says which"
                            .formatted(tables.get(1).separator.replace("\t", "\\t")));
        }
        return best;
    }

    int width() {
        return rows.isEmpty() ? 0 : rows.get(first).cells().size();
    }

    /** Less the empty one that a separator at the end of each row makes. */
    List<String> headerCells() {
        List<String> cells = rows.get(first).cells();
        boolean trailing = cells.size() > 2
                && rows.stream()
                        .skip(first)
                        .allMatch(row -> row.cells().size() < cells.size()
                                || row.cells().getLast().isEmpty());
        return trailing ? cells.subList(0, cells.size() - 1) : cells;
    }

    /** Whether the header has gaps, as merged cells leave, and a full row of names lies between it and a row of values. */
    boolean seemsToHaveTwoHeaders() {
        return rows.size() > first + 2
                && headerCells().stream().skip(1).anyMatch(String::isBlank)
                && rows.get(first + 1).filled() == width()
                && isNames(rows.get(first + 1))
                && !isText(rows.get(first + 2));
    }

    private boolean isTable(boolean header, int expectedWidth) {
        if (width() < 2
                || (!header
                        && expectedWidth > 0
                        && width() != expectedWidth
                        && !(width() == expectedWidth + 1
                                && rows.getFirst().cells().getLast().isEmpty()))) {
            return false;
        }
        // A header is evidence enough to leave a few ragged rows for the parser to report.
        long ragged = rows.stream()
                .skip(first)
                .filter(row -> row.cells().size() != width())
                .count();
        return header ? 2 * ragged <= rows.size() - first : ragged == 0 && !broken;
    }

    private static CsvHead read(Chunk<?> chunk, int start, boolean whole, CsvDialect dialect, String separator) {
        List<Row> rows = new ArrayList<>();
        char[] text = chunk.text();
        CsvCutter cutter = new CsvCutter(dialect, separator);
        boolean afterBlank = false;
        boolean broken = false;
        int line = 1;
        int recordLine = 1;
        int recordStart = start;
        // The cutter changes what it is shown, so it gets a copy of each record as that grows.
        char[] record = new char[256];
        for (int at = start; at < chunk.end() && rows.size() < MOST_ROWS; line++) {
            int end = CsvLayout.lineEnd(text, at, chunk.end());
            int length = end - recordStart;
            record = length <= record.length ? record : Arrays.copyOf(record, 2 * length);
            System.arraycopy(text, at, record, at - recordStart, end - at);
            cutter.cut(record, 0, at - recordStart, length);
            at = end;
            if (!cutter.inQuotes() && (whole || end < chunk.end())) {
                try {
                    List<String> cells = cells(new String(record, 0, length), dialect, separator);
                    Row row = new Row(cells, recordLine, end, afterBlank);
                    afterBlank = row.filled() == 0;
                    if (!afterBlank || (!dialect.header() && (cells.size() > 1 || record[0] == dialect.quote()))) {
                        rows.add(row);
                    }
                } catch (CsvParseException _) {
                    broken = true;
                    break;
                }
                cutter = new CsvCutter(dialect, separator);
                recordStart = end;
                recordLine = line + 1;
            }
        }
        broken |= whole && cutter.inQuotes();
        return new CsvHead(
                separator,
                rows,
                dialect.header() ? titleRows(rows, separator.equals(",") || dialect.separator() != null) : 0,
                broken);
    }

    private static List<String> cells(String record, CsvDialect dialect, String separator) {
        // The head's own length is limit enough.
        CsvRecordHandler handler = CsvRecordHandler.of(builder ->
                builder.maxFields(Integer.MAX_VALUE).maxFieldSize(1 << 26).maxRecordSize(1 << 26));
        return dialect.reader(separator).build(handler, record).stream()
                .findFirst()
                .map(CsvRecord::getFields)
                .orElse(List.of());
    }

    /**
     * How many rows are a title above the header. They are that only if they cannot be the header themselves: a row of
     * names follows that is as wide as the rows after it, and they are narrower and set apart from it, or single cells.
     *
     * @param sure whether the separator is beyond doubt. If not, a single cell might be the header of a single column
     */
    private static int titleRows(List<Row> rows, boolean sure) {
        boolean singleCells = true;
        long widest = 0;
        for (int i = 1; i < Math.min(rows.size(), MOST_TITLE_ROWS + 1); i++) {
            Row above = rows.get(i - 1);
            singleCells &= above.filled() == 1 && !above.cells().getFirst().isBlank();
            widest = Math.max(widest, above.filled());
            Row row = rows.get(i);
            boolean apart = row.afterBlank()
                    ? singleCells
                            || rows.getFirst().cells().size() < row.cells().size()
                            || widest + 1 < row.filled()
                    : singleCells && (sure || above.cells().size() > 1);
            int width = row.cells().size();
            if (apart
                    && row.filled() > widest
                    && row.filled() >= width - 1
                    && isNames(row)
                    && rows.stream()
                            .skip(i)
                            .limit(3)
                            .allMatch(next -> next.cells().size() == width)) {
                return i;
            }
        }
        return 0;
    }

    private static boolean isNames(Row row) {
        return !row.cells().getLast().isBlank() && isText(row);
    }

    private static boolean isText(Row row) {
        return row.cells().stream().allMatch(cell -> {
            TypeGuess guess = new TypeGuess(new TextStyle(ZoneOffset.UTC));
            guess.see(cell);
            return guess.type() == Primitive.STRING;
        });
    }
}
