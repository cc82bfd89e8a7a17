package dev.troupe.storage.csv;

import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.text.Chunk;
import dev.troupe.storage.text.Layout;
import dev.troupe.storage.text.Lines;
import dev.troupe.types.StructType;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One CSV file's separator, its header, and which of its fields hold which columns. */
final class CsvLayout implements Layout {
    private static final Pattern SEPARATOR_HINT = Pattern.compile("sep=([^\"\\r\\n])[\\r\\n]*");
    private static final Pattern PADDING = Pattern.compile("^[\\s\\p{Zs}\\uFEFF]+|(?<![\\s\\p{Zs}])[\\s\\p{Zs}]+$");
    private static final Pattern WORD_BREAKS = Pattern.compile("[\\s\\p{Zs}_-]+");

    private final CsvDialect dialect;
    private final String separator;
    private final List<String> names;
    private final int bodyStart;
    private final int[] columns;
    private final CsvCutter cutter;

    /** With no {@code schema}, each field is a column. */
    CsvLayout(Chunk<CsvLayout> chunk, boolean whole, CsvDialect dialect, @Nullable StructType schema) {
        this.dialect = dialect;
        char[] text = chunk.text();
        int start = chunk.start();
        int linesSkipped = 0;
        for (;
                linesSkipped < Objects.requireNonNullElse(dialect.skipRows(), 0) && start < chunk.end();
                linesSkipped++) {
            start = lineEnd(text, start, chunk.end());
        }
        // Excel's way of naming the separator.
        Matcher hint = SEPARATOR_HINT.matcher(new String(text, start, lineEnd(text, start, chunk.end()) - start));
        String given = dialect.separator();
        if (hint.matches()) {
            given = given == null ? hint.group(1) : given;
            start += hint.end();
            linesSkipped++;
        }
        CsvHead head = CsvHead.find(
                chunk,
                start,
                whole,
                dialect,
                given == null && schema != null && schema.size() == 1 && !dialect.header() ? "," : given,
                schema == null ? 0 : schema.size());
        if (head.rows().isEmpty() && head.broken() && (dialect.header() || schema == null)) {
            throw chunk.malformed(linesSkipped + 1, null, CsvParser.BROKEN_QUOTES);
        }
        if (head.rows().isEmpty() && !whole && (dialect.header() || schema == null || start == chunk.end())) {
            throw chunk.tooLarge(
                    linesSkipped + 1,
                    null,
                    "unless a schema is given and there is no header, the first record must end within half a million characters");
        }
        if (head.width() > CsvHead.MOST_COLUMNS) {
            throw chunk.tooLarge(linesSkipped + 1, null, "it has more than " + CsvHead.MOST_COLUMNS + " columns");
        }
        separator = head.separator();
        cutter = new CsvCutter(dialect, separator);
        CsvHead.Row header =
                dialect.header() && !head.rows().isEmpty() ? head.rows().get(head.first()) : null;
        if (header != null && dialect.skipRows() == null && head.seemsToHaveTwoHeaders()) {
            throw chunk.malformed(
                    linesSkipped + header.line(),
                    null,
                    "its header seems to take two rows. The option skipRows says which holds the names: %d for the first, %d for the second"
                            .formatted(
                                    header.line() == 1 ? 0 : linesSkipped + header.line() - 1,
                                    linesSkipped
                                            + head.rows().get(head.first() + 1).line()
                                            - 1));
        }
        bodyStart = header != null ? header.end() : dialect.header() ? chunk.end() : start;
        names = names(header != null ? head.headerCells() : Collections.nCopies(head.width(), ""), dialect);
        int[] matched = header != null && schema != null
                ? match(names, schema.names())
                : IntStream.range(0, schema != null ? schema.size() : names.size())
                        .toArray();
        if (matched == null) {
            throw chunk.malformed(
                    linesSkipped + Objects.requireNonNull(header).line(),
                    null,
                    "its header has the columns %s, where %s are expected"
                            .formatted(names, Objects.requireNonNull(schema).names()));
        }
        columns = matched;
    }

    String separator() {
        return separator;
    }

    /** From the header, or {@code _c0}, {@code _c1} and so on. */
    List<String> names() {
        return names;
    }

    /** For each field of a record, its place in the schema, or -1. */
    int[] columns() {
        return columns;
    }

    @Override
    public int bodyStart() {
        return bodyStart;
    }

    @Override
    public int cut(char[] text, int recordStart, int from, int to) {
        return cutter.cut(text, recordStart, from, to);
    }

    @Override
    public long recordStart(long body, long line, Lines.Source lines) {
        return new CsvSeeker(dialect, separator, lines).recordStart(body, line);
    }

    @Override
    public @Nullable String unfinished() {
        return cutter.inQuotes()
                ? "a quote is never closed. The options quote and escape say how quotes are written"
                : null;
    }

    /** Where the line that starts at {@code from} ends, after its line break. */
    static int lineEnd(char[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] != '\n' && text[at] != '\r') {
            at++;
        }
        return at + 1 < to && text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : Math.min(at + 1, to);
    }

    /** The same for names that differ only in case, or in how their words are joined. */
    private static String looseKey(String name) {
        return WORD_BREAKS.matcher(ColumnNames.key(name)).replaceAll("");
    }

    /** As in Spark, a missing name is made from the field's position, and a repeated one has that added. */
    private static List<String> names(List<String> cells, CsvDialect dialect) {
        String escape = String.valueOf(dialect.escape());
        List<String> trimmed = cells.stream()
                .map(cell -> PADDING.matcher(
                                dialect.escape() == dialect.quote() ? cell : cell.replace(escape + escape, escape))
                        .replaceAll(""))
                .toList();
        Map<String, Long> counts =
                trimmed.stream().collect(Collectors.groupingBy(ColumnNames::key, Collectors.counting()));
        return IntStream.range(0, cells.size())
                .mapToObj(i -> {
                    String name = trimmed.get(i);
                    return name.isEmpty()
                            ? "_c" + i
                            : counts.getOrDefault(ColumnNames.key(name), 0L) > 1 ? name + i : name;
                })
                .toList();
    }

    /**
     * By name if the header has all the names. Otherwise by position, if there are as many fields as columns and no name
     * says otherwise. Null if neither will do.
     */
    private static int @Nullable [] match(List<String> fields, List<String> wanted) {
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> loose = new HashMap<>();
        for (int field = 0; field < fields.size(); field++) {
            exact.putIfAbsent(ColumnNames.key(fields.get(field)), field);
            loose.putIfAbsent(looseKey(fields.get(field)), field);
        }
        int[] columns = new int[fields.size()];
        Arrays.fill(columns, -1);
        int found = 0;
        boolean inPlace = true;
        for (int column = 0; column < wanted.size(); column++) {
            int field = exact.getOrDefault(
                    ColumnNames.key(wanted.get(column)), loose.getOrDefault(looseKey(wanted.get(column)), -1));
            if (field >= 0 && columns[field] < 0) {
                columns[field] = column;
                found++;
                inPlace &= field == column;
            }
        }
        if (found == wanted.size()) {
            return columns;
        }
        return inPlace && fields.size() == wanted.size()
                ? IntStream.range(0, wanted.size()).toArray()
                : null;
    }
}
