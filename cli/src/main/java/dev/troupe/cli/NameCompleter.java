package dev.troupe.cli;

import dev.troupe.Session;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlLexer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes tables, columns and keywords, with what the session knows at that moment. */
final class NameCompleter implements Completer {
    /** If a statement names no table yet, the columns of so many are offered. */
    private static final int MOST_TABLES = 32;

    private static final String NAME = "(?:`[^`]++`|[\\p{L}\\p{N}_]++)";
    private static final Pattern PATH = Pattern.compile(NAME + "(?:\\." + NAME + ")?");
    private static final Pattern QUALIFIER = Pattern.compile("(" + NAME + ")\\.$");
    private static final Pattern BEFORE_TABLE = Pattern.compile("(?i)\\b(?:FROM|JOIN|INTO|TABLE|UPDATE|DESCRIBE)\\s+$");

    private final Session session;

    NameCompleter(Session session) {
        this.session = session;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String before = line.line().substring(0, line.cursor() - line.word().length());
        Matcher qualifier = QUALIFIER.matcher(before);
        if (qualifier.find()) {
            offer("tables", tables(" IN " + qualifier.group(1)), candidates);
            offer("columns", columnsOf(qualifier.group(1), line.line()), candidates);
            return;
        }
        List<String> tables = tables("");
        offer("tables", tables, candidates);
        if (!BEFORE_TABLE.matcher(before).find()) {
            List<String> named = namedTables(line.line(), tables);
            Stream<String> sources = named.isEmpty() ? tables.stream().map(NameCompleter::quoted) : named.stream();
            offer(
                    "columns",
                    sources.limit(MOST_TABLES)
                            .flatMap(table -> columns(table).stream())
                            .toList(),
                    candidates);
            if (!line.word().isEmpty()) {
                offer("keywords", keywords(Character.isLowerCase(line.word().charAt(0))), candidates);
            }
        }
    }

    /** The columns of a table, or of the one that {@code text} gives this alias. */
    private List<String> columnsOf(String qualifier, String text) {
        Pattern aliased = Pattern.compile("(?i)(?=(?<![\\p{L}\\p{N}_.])(" + PATH.pattern() + ")\\s+(?:AS\\s+)?"
                + Pattern.quote(qualifier) + "(?![\\p{L}\\p{N}_.]))");
        return Stream.concat(aliased.matcher(text).results().map(match -> match.group(1)), Stream.of(qualifier))
                .map(this::columns)
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** The names in {@code text} that are known as tables, or stand where one must. */
    private static List<String> namedTables(String text, List<String> known) {
        return PATH.matcher(text)
                .results()
                .filter(path -> known.stream().anyMatch(path.group()::equalsIgnoreCase)
                        || BEFORE_TABLE
                                .matcher(text)
                                .region(Math.max(0, path.start() - 40), path.start())
                                .find())
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private List<String> tables(String schema) {
        return orNone(() -> session.sql("SHOW TABLES" + schema).collectAsList().stream()
                .map(row -> Objects.requireNonNull(row.getString(row.fieldIndex("tableName"))))
                .toList());
    }

    private List<String> columns(String table) {
        return orNone(() -> session.table(table).schema().names());
    }

    /** Half-written SQL names many things that do not exist. */
    private static List<String> orNone(Supplier<List<String>> names) {
        try {
            return names.get();
        } catch (TroupeException _) {
            return List.of();
        }
    }

    private static List<String> keywords(boolean lowerCase) {
        return IntStream.rangeClosed(1, SqlLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(SqlLexer.VOCABULARY::getDisplayName)
                .filter(name -> name.matches("'[A-Z_]+'"))
                .map(name -> name.replace("'", ""))
                .map(word -> lowerCase ? word.toLowerCase(Locale.ROOT) : word)
                .toList();
    }

    /** A name with a control character could steer the terminal. */
    private static void offer(String group, List<String> names, List<Candidate> candidates) {
        names.stream()
                .distinct()
                .filter(name -> name.chars().noneMatch(Character::isISOControl))
                .forEach(name -> candidates.add(new Candidate(name, name, group, null, null, null, true)));
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
