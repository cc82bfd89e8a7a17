package dev.troupe.runtime.code;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** A jar or a script, named by its content: the SHA-256 in hexadecimal. */
public record Artifact(String digest, long size) {
    private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");

    /** The digest becomes the name of a file, so nothing else may pass for one. */
    public Artifact {
        if (!DIGEST.matcher(digest).matches() || size < 0) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE, "A file is named by its SHA-256 and its size.");
        }
    }

    public static Artifact of(Path file) throws IOException {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            long size = Files.copy(file, new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            return new Artifact(HexFormat.of().formatHex(digest.digest()), size);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }

    /** Refuses a file that is too large for a node. */
    public static void requireWithin(long limit, long size, String name) {
        if (size > limit) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "%s has %,d bytes, and the node takes at most %,d (%s).",
                            name,
                            size,
                            limit,
                            Setting.JAR_LIMIT.key()));
        }
    }
}
