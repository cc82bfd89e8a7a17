package dev.troupe.runtime.code;

import java.io.File;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the jars that classes come from. */
public final class ClassPath {
    private static final Pattern IN_JAR = Pattern.compile("jar:(file:[^!]*)!/[^!]*");

    private ClassPath() {}

    /** The entries of this JVM's class path. */
    public static List<Path> entries() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }

    /** The jars of a loader and its parents, in the order in which they are searched. */
    public static List<Path> jars(ClassLoader loader) {
        Set<Path> found = new LinkedHashSet<>();
        for (ClassLoader each : Stream.iterate(loader, Objects::nonNull, ClassLoader::getParent)
                .toList()
                .reversed()) {
            if (each.equals(ClassLoader.getSystemClassLoader())) {
                found.addAll(entries());
            } else if (each instanceof URLClassLoader listed) {
                Stream.of(listed.getURLs())
                        .filter(url -> url.getProtocol().equals("file"))
                        .forEach(url -> found.add(path(url.toString())));
            }
        }
        // These include the jars that a manifest's Class-Path adds.
        loader.resources("META-INF/MANIFEST.MF")
                .forEach(manifest -> jarOf(manifest).ifPresent(found::add));
        return found.stream()
                .filter(Files::isRegularFile)
                .map(Path::normalize)
                .distinct()
                .toList();
    }

    /** What tells a client that a node has this library already, at less cost than a digest. */
    public static String label(Path jar) {
        return jar.getFileName() + ":" + jar.toFile().length();
    }

    /** The jar file that a resource is in, if it is in one. */
    static Optional<Path> jarOf(URL resource) {
        Matcher inJar = IN_JAR.matcher(resource.toString());
        return inJar.matches() ? Optional.of(path(inJar.group(1))) : Optional.empty();
    }

    private static Path path(String url) {
        // A URL that File.toURL has made keeps its spaces.
        return Path.of(URI.create(url.replace(" ", "%20")));
    }
}
