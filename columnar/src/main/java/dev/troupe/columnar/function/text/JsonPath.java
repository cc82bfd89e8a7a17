package dev.troupe.columnar.function.text;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Needle;
import dev.troupe.columnar.function.kernel.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** A path into a JSON document, such as {@code $.store.books[*].title}, with Spark's rules for what it selects. It belongs to one thread. */
final class JsonPath {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9}|\\*)]|\\.\\s*([^.\\[]+)|\\['\\s*([^']+)']");

    private sealed interface Step {}

    /** A member of an object; {@code *} is any. */
    private record Member(String name) implements Step {}

    private record Element(int index) implements Step {}

    private record AllElements() implements Step {}

    /** How matches are written: a string without its quotes, as JSON, or as JSON with arrays taken apart. */
    private enum Style {
        RAW,
        QUOTED,
        FLAT
    }

    private final List<Step> steps;

    /** Null if the path has wildcards. */
    private final @Nullable JsonSkimmer skimmer;

    private JsonPath(List<Step> steps) {
        this.steps = steps;
        skimmer = steps.contains(new AllElements()) || steps.contains(new Member("*"))
                ? null
                : new JsonSkimmer(
                        steps.stream()
                                .map(step -> step instanceof Member(String name)
                                        ? new Needle(Text.of(name).data())
                                        : null)
                                .toArray(Needle[]::new),
                        steps.stream()
                                .mapToInt(step -> step instanceof Element(int index) ? index : -1)
                                .toArray(),
                        false);
    }

    /** Sets the row's result from the document that is its first argument, if that takes no parser. */
    boolean skim(Cursor row) {
        return skimmer != null && skimmer.select(row);
    }

    static Optional<JsonPath> parse(String path) {
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(path);
        for (int at = 1; at < path.length(); at = step.end()) {
            if (!step.region(at, path.length()).lookingAt()) {
                return Optional.empty();
            }
            String index = step.group(1);
            steps.add(
                    index == null
                            ? new Member(Objects.requireNonNullElse(step.group(2), step.group(3)))
                            : index.equals("*") ? new AllElements() : new Element(Integer.parseInt(index)));
        }
        return path.startsWith("$") ? Optional.of(new JsonPath(steps)) : Optional.empty();
    }

    /** What the path selects from the value at the parser's token, or null. */
    @Nullable
    String select(JsonParser json) {
        List<String> found = new ArrayList<>(1);
        return select(json, 0, Style.RAW, found) && !found.isEmpty() ? found.getFirst() : null;
    }

    /** Reads one value to its end, and says whether anything in it matched. */
    private boolean select(JsonParser json, int depth, Style style, List<String> found) {
        JsonToken token = json.currentToken();
        Step step = depth < steps.size() ? steps.get(depth) : null;
        if (step == null && !(style == Style.FLAT && token == JsonToken.START_ARRAY)) {
            return found.add(
                    style == Style.RAW && token == JsonToken.VALUE_STRING
                            ? json.getString()
                            : JsonFunctions.copy(json));
        }
        if (token != (step instanceof Member ? JsonToken.START_OBJECT : JsonToken.START_ARRAY)) {
            json.skipChildren();
            return false;
        }
        boolean allFollow = depth + 1 < steps.size() && steps.get(depth + 1) instanceof AllElements;
        return switch (step) {
            case null -> each(json, depth, style, found) > 0;
            case Member(String name) -> member(json, name, depth + 1, style, found);
            case Element(int index) -> element(json, index, depth + 1, allFollow ? Style.QUOTED : style, found);
            case AllElements _ -> {
                List<String> inner = new ArrayList<>();
                int matches = each(
                        json,
                        depth + (allFollow ? 2 : 1),
                        allFollow || style == Style.FLAT ? Style.FLAT : Style.QUOTED,
                        inner);
                // Outside any other wildcard, a single match stands without brackets.
                if (allFollow || style == Style.QUOTED || matches > 1) {
                    found.add("[" + String.join(",", inner) + "]");
                } else if (matches == 1) {
                    found.add(String.join(",", inner));
                }
                yield matches > 0;
            }
        };
    }

    private boolean member(JsonParser json, String name, int depth, Style style, List<String> found) {
        boolean matched = false;
        while (json.nextToken() == JsonToken.PROPERTY_NAME) {
            boolean wanted = !matched && !name.equals("*") && name.equals(json.currentName());
            if (json.nextToken() != JsonToken.VALUE_NULL && wanted) {
                matched = select(json, depth, style, found);
            } else {
                json.skipChildren();
            }
        }
        return matched;
    }

    private boolean element(JsonParser json, int index, int depth, Style style, List<String> found) {
        boolean matched = false;
        for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
            if (i == index) {
                matched = select(json, depth, style, found);
            } else {
                json.skipChildren();
            }
        }
        return matched;
    }

    private int each(JsonParser json, int depth, Style style, List<String> found) {
        int matches = 0;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            matches += select(json, depth, style, found) ? 1 : 0;
        }
        return matches;
    }
}
