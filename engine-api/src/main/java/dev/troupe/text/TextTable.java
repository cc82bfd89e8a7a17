package dev.troupe.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** A table drawn with ASCII lines, as Spark's {@code show} draws it. Control characters show as escapes, so a value cannot steer a terminal. */
public final class TextTable {
    private static final int NARROWEST = 3;
    private static final String ELLIPSIS = "...";

    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;
    private final IntPredicate alignRight;
    private final int longest;

    /** A table whose values are cut to {@code longest} characters, unless that is 0. */
    public TextTable(List<String> header, IntPredicate alignRight, int longest) {
        this.widths = new int[header.size()];
        this.alignRight = alignRight;
        this.longest = longest;
        Arrays.fill(widths, NARROWEST);
        append(header.stream().map(TextTable::escaped).toList());
    }

    public void add(List<String> cells) {
        append(cells.stream().map(cell -> cut(escaped(cell))).toList());
    }

    @Override
    public String toString() {
        String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("+", "+", "+\n"));
        StringBuilder text =
                new StringBuilder(rule).append(line(rows.getFirst())).append(rule);
        rows.stream().skip(1).forEach(row -> text.append(line(row)));
        return text.append(rule).toString();
    }

    private void append(List<String> cells) {
        Arrays.setAll(widths, i -> Math.max(widths[i], width(cells.get(i))));
        rows.add(cells);
    }

    private String line(List<String> cells) {
        StringJoiner line = new StringJoiner("|", "|", "|\n");
        for (int i = 0; i < widths.length; i++) {
            String padding = " ".repeat(widths[i] - width(cells.get(i)));
            line.add(alignRight.test(i) ? padding + cells.get(i) : cells.get(i) + padding);
        }
        return line.toString();
    }

    private String cut(String cell) {
        if (longest <= 0 || cell.codePointCount(0, cell.length()) <= longest) {
            return cell;
        }
        String mark = longest > ELLIPSIS.length() ? ELLIPSIS : "";
        return cell.substring(0, cell.offsetByCodePoints(0, longest - mark.length())) + mark;
    }

    /** The text with each control character as an escape. */
    public static String escaped(String cell) {
        StringBuilder text = new StringBuilder();
        cell.codePoints().forEach(point -> {
            switch (point) {
                case '\n' -> text.append("\\n");
                case '\r' -> text.append("\\r");
                case '\t' -> text.append("\\t");
                default ->
                    text.append(Character.isISOControl(point) ? "\\u%04X".formatted(point) : Character.toString(point));
            }
        });
        return text.toString();
    }

    private static int width(String cell) {
        return cell.codePoints().map(point -> isFullWidth(point) ? 2 : 1).sum();
    }

    /** The main blocks of East Asian scripts, which take two cells of a terminal. */
    private static boolean isFullWidth(int point) {
        return (point >= 0x1100 && point <= 0x115F)
                || (point >= 0x2E80 && point <= 0xA4CF)
                || (point >= 0xAC00 && point <= 0xD7A3)
                || (point >= 0xF900 && point <= 0xFAFF)
                || (point >= 0xFF00 && point <= 0xFF60);
    }
}
