package dev.troupe.cli;

import dev.troupe.storage.csv.CsvPrinter;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.json.JsonPrinter;
import dev.troupe.text.ResultTable;
import dev.troupe.text.RowText;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.ByteArrayOutputStream;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.Map;

/** The ways to print a result. All of them stream. */
enum Format {
    /** Aligned, a page at a time. The text of {@code EXPLAIN} is printed as it is. */
    TABLE,
    /** With a header. NULL is an empty field, and an empty string is {@code ""}. */
    CSV,
    /** An object a line. */
    JSON;

    void print(Rows rows, ZoneId zone, PrintWriter out) {
        switch (this) {
            case TABLE -> printTable(rows, zone, out);
            case CSV -> printCsv(rows, zone, out);
            case JSON -> printJson(rows, zone, out);
        }
        rows.check();
    }

    private static void printTable(Rows rows, ZoneId zone, PrintWriter out) {
        ResultTable table = new ResultTable(rows.schema(), zone, out);
        rows.forEach(table::add);
        table.finish();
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
