package dev.troupe.storage.store;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.io.File;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Paths as text: an absolute local one, or {@code s3://bucket/key}. Neither ends in a separator. */
public final class Locations {
    static final String S3 = "s3://";
    private static final Pattern S3_URL = Pattern.compile("(?is)s3[an]?://+([^/].*?)/*");

    private Locations() {}

    /** The location that a user means by {@code text}. */
    public static String parse(String text) {
        Matcher url = S3_URL.matcher(text);
        return url.matches()
                ? S3 + url.group(1).replaceAll("//+", "/")
                : LocalFiles.parse(text).toString();
    }

    /** The path without symbolic links, as far as it exists. */
    public static String withoutLinks(String path) {
        return isLocal(path) ? LocalFiles.resolveLinks(Path.of(path)).toString() : path;
    }

    public static boolean isLocal(String path) {
        return !path.startsWith(S3);
    }

    /** {@code relative} has {@code /} between its names. */
    public static String child(String directory, String relative) {
        return isLocal(directory) ? Path.of(directory, relative).toString() : directory + "/" + relative;
    }

    /** Null for a root or a bucket. */
    public static @Nullable String parent(String path) {
        if (isLocal(path)) {
            Path parent = Path.of(path).getParent();
            return parent == null ? null : parent.toString();
        }
        int slash = path.lastIndexOf('/');
        return slash < S3.length() ? null : path.substring(0, slash);
    }

    public static String name(String path) {
        return path.substring(path.lastIndexOf(separator(path)) + 1);
    }

    /** Whether {@code path} is {@code directory} or lies below it. */
    public static boolean contains(String directory, String path) {
        return path.equals(directory) || path.startsWith(asPrefix(directory));
    }

    /** The part of {@code path} below {@code directory}, with {@code /} between its names. */
    public static String relative(String directory, String path) {
        return path.equals(directory)
                ? ""
                : path.substring(asPrefix(directory).length()).replace(separator(path), '/');
    }

    public static TroupeException readFailure(String path, Exception cause) {
        return new TroupeException(
                ErrorCode.FAILED_READ_FILE, "Cannot read " + path + ": " + reason(cause), Origin.UNKNOWN, cause);
    }

    public static TroupeException writeFailure(String path, Exception cause) {
        return new TroupeException(
                ErrorCode.FAILED_WRITE_FILE, "Cannot write " + path + ": " + reason(cause), Origin.UNKNOWN, cause);
    }

    /** The message of a file system's exception is often only a path, and its class says what happened. */
    private static String reason(Exception cause) {
        return cause.getClass().getSimpleName() + ": " + cause.getMessage();
    }

    private static char separator(String path) {
        return isLocal(path) ? File.separatorChar : '/';
    }

    private static String asPrefix(String directory) {
        String separator = String.valueOf(separator(directory));
        return directory.endsWith(separator) ? directory : directory + separator;
    }
}
