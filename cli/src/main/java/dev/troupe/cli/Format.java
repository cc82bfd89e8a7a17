package dev.troupe.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.troupe.Row;
import dev.troupe.text.RowText;
import dev.troupe.text.TextTable;
import dev.troupe.text.ValueText;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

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

    private static void printCsv(Rows rows, ZoneId zone, PrintWriter out) {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .bufferSize(0)
                .build(out);
        csv.writeRecord(rows.schema().names());
        rows.forEach(row -> csv.writeRecord(RowText.cells(row, zone)));
    }

    private static void printJson(Rows rows, ZoneId zone, PrintWriter out) {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .rootValueSeparator("")
                .build();
        try (JsonGenerator json = factory.createGenerator(ObjectWriteContext.empty(), out)) {
            rows.forEach(row -> {
                json.writeStartObject();
                for (int i = 0; i < row.size(); i++) {
                    StructField field = row.schema().field(i);
                    json.writeName(field.name());
                    switch (row.get(i)) {
                        case null -> json.writeNull();
                        case Boolean flag -> json.writeBoolean(flag);
                        case byte[] bytes -> json.writeBinary(bytes);
                        case Number number
                        when Double.isFinite(number.doubleValue()) ->
                            json.writeNumber(ValueText.of(number, field.dataType(), zone));
                        case Object value -> json.writeString(ValueText.of(value, field.dataType(), zone));
                    }
                }
                json.writeEndObject();
                json.writeRaw('\n');
            });
        }
    }
}
