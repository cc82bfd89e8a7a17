package dev.troupe;

import dev.troupe.config.Setting;
import dev.troupe.profile.QueryProfile;
import dev.troupe.syntax.ExplainOption;
import dev.troupe.syntax.Statement;
import dev.troupe.text.RowText;
import dev.troupe.text.TextTable;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** The calls of a {@link DataFrame} that show its rows, its columns or its plan. */
public sealed interface Displays permits DataFrame {
    /** Prints the first 20 rows as a table, with long values cut short. */
    default void show() {
        show(DataFrame.SHOWN_ROWS);
    }

    /** Prints the first rows as a table, with long values cut short. */
    default void show(int rows) {
        show(rows, true);
    }

    /** Prints the first 20 rows as a table. */
    default void show(boolean truncate) {
        show(DataFrame.SHOWN_ROWS, truncate);
    }

    /** Prints the first rows as a table. */
    default void show(int rows, boolean truncate) {
        System.out.println(showString(rows, truncate ? DataFrame.SHOWN_WIDTH : 0));
    }

    /** The text that {@link #show} prints, with values cut to {@code width} characters unless that is 0. */
    default String showString(int rows, int width) {
        int wanted = Math.clamp(rows, 0, Integer.MAX_VALUE - 1);
        List<Row> found = frame().takeAsList(wanted + 1);
        ZoneId zone = frame().session().settings().get(Setting.TIME_ZONE);
        TextTable table = new TextTable(frame().schema().names(), _ -> width > 0, width);
        found.stream().limit(wanted).forEach(row -> table.add(RowText.shown(row, zone)));
        return table + (found.size() > wanted ? "only showing top " + wanted + (wanted == 1 ? " row" : " rows") : "");
    }

    /** Prints the plan that the query would run by. */
    default void explain() {
        explain(false);
    }

    /** Prints the plan that the query would run by, and with {@code extended} first the logical plans. */
    default void explain(boolean extended) {
        System.out.println(extended ? explained(ExplainOption.EXTENDED) : explained());
    }

    /** Runs the query, drops its rows, and returns what {@code EXPLAIN ANALYZE} would show. */
    default QueryProfile profile() {
        return QueryProfile.fromJson(explained(ExplainOption.ANALYZE, ExplainOption.JSON));
    }

    /** Prints the first rows as a table, with values cut to {@code width} characters unless that is 0. */
    default void show(int rows, int width) {
        System.out.println(showString(rows, width));
    }

    /** Prints the plan in the mode {@code simple}, {@code cost}, {@code extended} or {@code formatted}. */
    default void explain(String mode) {
        System.out.println(
                switch (mode.toLowerCase(Locale.ROOT)) {
                    case "simple", "cost" -> explained();
                    case "extended" -> explained(ExplainOption.EXTENDED);
                    case "formatted" -> explained(ExplainOption.VERBOSE);
                    default ->
                        throw new TroupeException(
                                ErrorCode.INVALID_PARAMETER_VALUE,
                                "'" + mode + "' is not a mode of explain. Use simple, cost, extended or formatted.",
                                Origin.caller());
                });
    }

    /** Prints the columns and their types as a tree. */
    default void printSchema() {
        printSchema(Integer.MAX_VALUE);
    }

    /** Prints the columns and their types as a tree of at most so many levels. */
    default void printSchema(int levels) {
        System.out.println(SchemaTree.of(frame().schema(), levels));
    }

    private String explained(ExplainOption... options) {
        Row plan = frame().session()
                .run(new Statement.Explain(frame().relation(), ExplainOption.usualAnd(options)))
                .getFirst();
        return Objects.requireNonNull(plan.getString(0));
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
