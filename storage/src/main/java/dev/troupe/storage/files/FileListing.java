package dev.troupe.storage.files;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/**
 * Finds the data files that paths and globs stand for, by Spark's rules: a directory means the files directly in it,
 * or with {@code recursiveFileLookup} all below it; empty files and names that start with {@code _} or {@code .} do
 * not count.
 */
public final class FileListing {
    private final boolean recursive;
    private final Predicate<Path> wanted;
    private final List<FileIdentity> files = new ArrayList<>();

    private FileListing(FormatOptions options) {
        recursive = options.flag(FormatOptions.RECURSIVE);
        wanted = matcher(options.text(FormatOptions.NAME_FILTER, "*"));
    }

    /** The files in the order of {@code paths}, and then of their names. */
    public static List<FileIdentity> list(List<String> paths, FormatOptions options) {
        FileListing listing = new FileListing(options);
        for (String text : paths) {
            Path pattern = LocalFiles.parse(text);
            try {
                List<Path> roots = expand(pattern);
                if (roots.isEmpty()) {
                    throw new TroupeException(ErrorCode.PATH_NOT_FOUND, "The path does not exist: " + pattern + ".");
                }
                for (Path root : roots) {
                    listing.visit(root, root);
                }
            } catch (IOException e) {
                throw LocalFiles.readFailure(pattern, e);
            }
        }
        return List.copyOf(listing.files);
    }

    /** What exists of a glob. A name that exists as it is written is no pattern. */
    private static List<Path> expand(Path pattern) throws IOException {
        if (Files.exists(pattern)) {
            return List.of(pattern);
        }
        Path parent = pattern.getParent();
        if (parent == null) {
            return List.of();
        }
        String name = name(pattern);
        boolean glob = name.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
        List<Path> matches = new ArrayList<>();
        for (Path directory : expand(parent)) {
            if (glob && Files.isDirectory(directory)) {
                visibleChildren(directory).stream().filter(matcher(name)).forEach(matches::add);
            } else if (Files.exists(directory.resolve(name))) {
                matches.add(directory.resolve(name));
            }
        }
        return matches;
    }

    private void visit(Path root, Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (attributes.isDirectory()) {
            for (Path child : visibleChildren(path)) {
                visit(root, child);
            }
        } else if (attributes.size() > 0 && wanted.test(path)) {
            if (recursive || path.getNameCount() <= root.getNameCount() + 1) {
                files.add(LocalFiles.identity(path, attributes));
            } else if (root.relativize(LocalFiles.parent(path)).toString().contains("=")) {
                throw new TroupeException(
                        ErrorCode.UNSUPPORTED_FEATURE,
                        "Partition directories such as %s are not supported yet. The option %s reads their files, without the partition columns."
                                .formatted(path.getParent(), FormatOptions.RECURSIVE));
            }
        }
    }

    private static List<Path> visibleChildren(Path directory) throws IOException {
        return StagedDirectory.published(directory).stream()
                .filter(child -> !isHidden(name(child)))
                .toList();
    }

    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }

    private static Predicate<Path> matcher(String glob) {
        if (glob.equals("*")) {
            return _ -> true;
        }
        try {
            // Hadoop negates a class with ^, and the JDK with !.
            PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("[^", "[!"));
            return path -> matcher.matches(path.getFileName());
        } catch (PatternSyntaxException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_PARAMETER_VALUE,
                    "'%s' is not a valid glob: %s.".formatted(glob, e.getDescription()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}
