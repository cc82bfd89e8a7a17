package dev.troupe.text;

import dev.troupe.Row;
import dev.troupe.types.StructType;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Prints a result as aligned tables, a page at a time. The text of {@code EXPLAIN} is printed as it is. */
public final class ResultTable {
    private static final int PAGE_ROWS = 10_000;

    private final StructType schema;
    private final ZoneId zone;
    private final PrintWriter out;
    private final List<Row> page = new ArrayList<>();

    public ResultTable(StructType schema, ZoneId zone, PrintWriter out) {
        this.schema = schema;
        this.zone = zone;
        this.out = out;
    }

    public void add(Row row) {
        if (page.size() == PAGE_ROWS) {
            printPage();
        }
        page.add(row);
    }

    /** Comes after the last row. */
    public void finish() {
        if (schema.names().equals(List.of("plan"))
                && page.size() == 1
                && page.getFirst().get(0) instanceof String plan
                && plan.contains("\n")) {
            plan.lines().map(TextTable::escaped).forEach(out::println);
        } else {
            printPage();
        }
    }

    private void printPage() {
        TextTable table = new TextTable(
                schema.names(), column -> schema.field(column).dataType().isNumeric(), 0);
        page.forEach(row -> table.add(RowText.cells(row, zone, "NULL")));
        out.print(table);
        page.clear();
    }
}
