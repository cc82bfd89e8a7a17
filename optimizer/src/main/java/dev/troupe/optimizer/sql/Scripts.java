package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads scripts and runs their statements. */
public final class Scripts {
    private Scripts() {}

    /** The text of a file in UTF-8, without its byte order mark. */
    public static String read(Path file) {
        try {
            return Files.readString(file).replaceFirst("^\\uFEFF", "");
        } catch (IOException e) {
            if (!Files.exists(file)) {
                throw new TroupeException(ErrorCode.PATH_NOT_FOUND, "There is no file " + file + ".");
            }
            String reason = e instanceof CharacterCodingException ? "it is not UTF-8" : e.toString();
            throw new TroupeException(
                    ErrorCode.FAILED_READ_FILE, "Cannot read " + file + ": " + reason + ".", Origin.UNKNOWN, e);
        }
    }

    /** Stops at the first failure, whose place is given within the whole script. */
    public static void forEachStatement(String script, Consumer<String> run) {
        int searched = 0;
        for (String statement : SqlScript.split(script).all()) {
            int offset = script.indexOf(statement, searched);
            searched = offset + statement.length();
            try {
                run.accept(statement);
            } catch (TroupeException e) {
                if (e.origin() instanceof Origin.SqlText(String sql, int start, int end) && sql.equals(statement)) {
                    throw new TroupeException(
                            e.code(),
                            e.problem(),
                            new Origin.SqlText(script, offset + start, offset + end),
                            e.getCause());
                }
                throw e;
            }
        }
    }
}
