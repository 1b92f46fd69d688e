package dev.parallax.core.config;

import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code providers}. */
final class ProvidersSection {
    private static final List<String> TYPES = List.of("aws", "cloud-dns", "rdap");
    private static final Pattern REGION = Pattern.compile("[a-z]+(-[a-z]+)+-\\d+");

    private ProvidersSection() {}

    static List<Provider> read(Setting section, Purpose purpose, ListedVantages vantages) {
        UniqueNames names = new UniqueNames();
        List<Provider> providers = new ArrayList<>();
        for (Setting entry : section.items()) {
            if (!entry.isMapping()) {
                entry.error("expected 'key: value' pairs, as in {type: aws, regions: [us-east-1]}");
                continue;
            }
            List<String> readBy = readBy(entry.get("read-by"), vantages);
            boolean kept = readBy.stream().anyMatch(purpose::keeps);
            Setting identity = entry.needingVariables(kept);
            identity.get("type")
                    .required("aws, cloud-dns or rdap")
                    .as(text -> Forms.oneOf(text, TYPES))
                    .ifPresent(type -> {
                        Optional<String> given = identity.get("name").as(Forms::name);
                        String name = given.orElse(type);
                        if (given.isPresent() || !identity.get("name").isGiven()) {
                            names.add(name, identity.get("name"));
                        }
                        Setting access = entry.needingVariables(readBy.stream().anyMatch(purpose::probesFrom));
                        Provider provider = provider(type, name, readBy, access);
                        if (kept) {
                            providers.add(provider);
                        }
                    });
        }
        return List.copyOf(providers);
    }

    private static List<String> readBy(Setting setting, ListedVantages vantages) {
        Set<String> readers = new LinkedHashSet<>();
        for (Setting item : setting.items()) {
            item.as(Forms::vantageName).ifPresent(name -> {
                vantages.checkName(name, item);
                readers.add(name);
            });
        }
        return readers.isEmpty() ? List.of(vantages.defaultReader()) : List.copyOf(readers);
    }

    private static Provider provider(String type, String name, List<String> readBy, Setting entry) {
        URI endpoint = entry.get("endpoint").as(Forms::endpoint).orElse(null);
        return switch (type) {
            case "aws" -> {
                entry.hasKeys("type", "name", "read-by", "regions", "profile", "role-arn", "endpoint");
                yield new Provider.Aws(
                        name,
                        readBy,
                        entry.get("regions").list(ProvidersSection::region),
                        entry.get("profile").text().orElse(null),
                        entry.get("role-arn").as(ProvidersSection::roleArn).orElse(null),
                        endpoint);
            }
            case "cloud-dns" -> {
                entry.hasKeys("type", "name", "read-by", "project", "endpoint", "access-token");
                yield new Provider.CloudDns(
                        name,
                        readBy,
                        entry.get("project")
                                .required("the Google Cloud project's id")
                                .text()
                                .orElse(""),
                        endpoint,
                        entry.get("access-token").as(Secret::new).orElse(null));
            }
            default -> {
                entry.hasKeys("type", "name", "read-by", "endpoint");
                yield new Provider.Rdap(name, readBy, endpoint);
            }
        };
    }

    private static String region(String text) {
        if (!REGION.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    Wording.quoted(text) + " is not an AWS region; write one like us-east-1");
        }
        return text;
    }

    private static String roleArn(String text) {
        if (!text.startsWith("arn:") || !text.contains(":role/")) {
            throw new IllegalArgumentException(
                    "is not a role's ARN; write it like arn:aws:iam::123456789012:role/parallax");
        }
        return text;
    }
}
