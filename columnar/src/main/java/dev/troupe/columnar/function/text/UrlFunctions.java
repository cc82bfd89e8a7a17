package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Prepared;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Functions of URLs. They only read text, and never open anything. */
public final class UrlFunctions {
    private UrlFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "parse_url(url, part[, key])",
                                "The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL, or one key's value in its QUERY.")
                        .takes(STRING)
                        .returns(STRING)
                        .makesNulls()
                        .canFail()
                        .rowsFor(call -> {
                            Prepared<Function<URI, @Nullable String>> part =
                                    new Prepared<>(call, 1, UrlFunctions::part);
                            return row -> parse(row, part.of(row));
                        }),
                function("try_parse_url(url, part[, key])", "As parse_url, but NULL for a malformed URL.")
                        .attempts("parse_url"),
                function("url_encode(text)", "The text as a value of an HTML form.")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(row -> row.set(URLEncoder.encode(row.text(0).toString(), StandardCharsets.UTF_8))),
                function("url_decode(text)", "The reverse of url_encode.")
                        .takes(STRING)
                        .returns(STRING)
                        .canFail()
                        .rows(UrlFunctions::decode),
                function("try_url_decode(text)", "As url_decode, but NULL for a malformed escape.")
                        .attempts("url_decode"));
    }

    private static Function<URI, @Nullable String> part(String name) {
        return switch (name) {
            case "HOST" -> URI::getHost;
            case "PATH" -> URI::getRawPath;
            case "QUERY" -> URI::getRawQuery;
            case "REF" -> URI::getRawFragment;
            case "PROTOCOL" -> URI::getScheme;
            case "FILE" ->
                url -> url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
            case "AUTHORITY" -> URI::getRawAuthority;
            case "USERINFO" -> URI::getRawUserInfo;
            default -> _ -> null;
        };
    }

    private static void parse(Cursor row, Function<URI, @Nullable String> part) {
        try {
            String found = part.apply(new URI(row.text(0).toString()));
            if (found != null && row.arguments() > 2) {
                found = row.text(1).toString().equals("QUERY")
                        ? value(found, row.text(2).toString())
                        : null;
            }
            row.setOrNull(found);
        } catch (URISyntaxException e) {
            row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "fails, because the URL is malformed: " + e.getReason());
        }
    }

    private static @Nullable String value(String query, String key) {
        int found = ("&" + query).indexOf("&" + key + "=");
        if (found < 0) {
            return null;
        }
        int start = found + key.length() + 1;
        int end = query.indexOf('&', start);
        return query.substring(start, end < 0 ? query.length() : end);
    }

    private static void decode(Cursor row) {
        try {
            row.set(URLDecoder.decode(row.text(0).toString(), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException _) {
            row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "has a malformed escape");
        }
    }
}
