package dev.troupe.profile;

import dev.troupe.text.Html;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The frame and the common parts of Troupe's web pages. A page is one file: it loads nothing, and runs no script. */
public final class Page {
    /** What a browser is to allow such a page. */
    public static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'self'; base-uri 'none'";

    private static final Html STYLE = style();

    private Page() {}

    /** A whole document, with {@code head} in its head and {@code menu} beside the name in its top bar. */
    public static String of(String title, Html head, Html menu, Html body) {
        return Html.of("""
<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><title>{} · Troupe</title>{}<style>{}</style></head>
<body><header><b>Troupe</b>{}</header><main>{}</main></body></html>
""", POLICY, title, head, STYLE, menu, body).toString();
    }

    public static Html section(String heading, Html content) {
        return Html.of("<section><h2>{}</h2><div class=\"scroll\">{}</div></section>", heading, content);
    }

    /** One large figure, for a {@code div} of the class {@code figures}. */
    public static Html figure(String label, Object value) {
        return Html.of("<div><span>{}</span><b>{}</b></div>", label, value);
    }

    /** A table whose cells are text or {@link Html}. */
    public static <T> Html table(List<String> headings, List<T> items, Function<T, List<Object>> cells) {
        return Html.of(
                "<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table>",
                Html.each(headings, heading -> Html.of("<th>{}</th>", heading)),
                Html.each(
                        items,
                        item -> Html.of(
                                "<tr>{}</tr>", Html.each(cells.apply(item), cell -> Html.of("<td>{}</td>", cell)))));
    }

    /** The start of a text, on one line of at most {@code length} characters. */
    public static String cut(String text, int length) {
        String line = text.strip().replaceAll("\\s+", " ");
        return line.codePointCount(0, line.length()) <= length
                ? line
                : line.substring(0, line.offsetByCodePoints(0, length - 1)) + "…";
    }

    private static Html style() {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            return Html.of(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
