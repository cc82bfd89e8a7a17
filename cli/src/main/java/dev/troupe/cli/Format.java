package dev.troupe.cli;

import dev.troupe.Row;
import dev.troupe.storage.csv.CsvPrinter;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.json.JsonPrinter;
import dev.troupe.text.RowText;
import dev.troupe.text.TextTable;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The ways to print a result. All of them stream. */
enum Format {
    /** Aligned, a page at a time. The text of {@code EXPLAIN} is printed as it is. */
    TABLE,
    /** With a header. NULL is an empty field, and an empty string is {@code ""}. */
    CSV,
    /** An object a line. */
    JSON;

    private static final int PAGE_ROWS = 10_000;

    void print(Rows rows, ZoneId zone, PrintWriter out) {
        switch (this) {
            case TABLE -> printTable(rows, zone, out);
            case CSV -> printCsv(rows, zone, out);
            case JSON -> printJson(rows, zone, out);
        }
        rows.check();
    }

    private static void printTable(Rows rows, ZoneId zone, PrintWriter out) {
        StructType schema = rows.schema();
        List<Row> page = new ArrayList<>();
        rows.forEach(row -> {
            if (page.size() == PAGE_ROWS) {
                out.print(table(schema, page, zone));
                page.clear();
            }
            page.add(row);
        });
        if (schema.names().equals(List.of("plan"))
                && page.size() == 1
                && page.getFirst().get(0) instanceof String plan
                && plan.contains("\n")) {
            plan.lines().map(TextTable::escaped).forEach(out::println);
        } else {
            out.print(table(schema, page, zone));
        }
    }

    private static TextTable table(StructType schema, List<Row> rows, ZoneId zone) {
        TextTable table = new TextTable(
                schema.names(), column -> schema.field(column).dataType().isNumeric(), 0);
        rows.forEach(row -> table.add(RowText.cells(row, zone, "NULL")));
        return table;
    }

    /** Values are spelled as in a table, so that every type has a form. */
    private static void printCsv(Rows rows, ZoneId zone, PrintWriter out) {
        StructType texts = new StructType(rows.schema().names().stream()
                .map(name -> new StructField(name, Primitive.STRING))
                .toList());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Pager pager = new Pager(
                new CsvPrinter(new FormatOptions(Map.of("header", "true")), texts, printed), texts, printed, out);
        rows.forEach(row -> pager.add(RowText.cells(row, zone)::get));
        pager.flush();
    }

    private static void printJson(Rows rows, ZoneId zone, PrintWriter out) {
        FormatOptions options = new FormatOptions(FormatOptions.inZone(Map.of("ignoreNullFields", "false"), zone));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Pager pager = new Pager(new JsonPrinter(options, rows.schema(), printed), rows.schema(), printed, out);
        rows.forEach(row -> pager.add(row::get));
        pager.flush();
    }
}
