package dev.troupe.text;

import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A piece of HTML or SVG. Text gets into one only by way of {@link #of}, which escapes it. */
public final class Html {
    public static final Html EMPTY = new Html("");

    private static final String HOLE = "{}";

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /** Fills each {@code {}} of a constant template: with a piece of HTML as it is, and with anything else as text. */
    public static Html of(String template, Object... values) {
        StringBuilder markup = new StringBuilder();
        int from = 0;
        for (Object value : values) {
            int hole = template.indexOf(HOLE, from);
            markup.append(template, from, hole)
                    .append(value instanceof Html html ? html.markup : escaped(value.toString()));
            from = hole + HOLE.length();
        }
        return new Html(markup.append(template, from, template.length()).toString());
    }

    public static <T> Html each(Collection<T> items, Function<T, Html> piece) {
        return new Html(items.stream().map(item -> piece.apply(item).markup).collect(Collectors.joining("\n")));
    }

    @Override
    public String toString() {
        return markup;
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }
}
