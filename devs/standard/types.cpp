#include <devs/file/problems.hpp>
#include <devs/json.hpp>
#include <devs/standard/batch.hpp>
#include <devs/standard/delay.hpp>
#include <devs/standard/generator.hpp>
#include <devs/standard/queue.hpp>
#include <devs/standard/router.hpp>
#include <devs/standard/server.hpp>
#include <devs/standard/statistics.hpp>
#include <devs/standard/types.hpp>

#include <fmt/format.h>

namespace devs::standard {

// Found by argument-dependent lookup, so not in the unnamed namespace.
static void to_json(Json& json, const Summary& summary) {
    const auto or_null = [](double number) { return std::isnan(number) ? Json() : Json(number); };
    json = Json::object();
    json["count"] = summary.count;
    json["mean"] = or_null(summary.mean);
    json["deviation"] = or_null(summary.deviation);
    json["min"] = or_null(summary.min);
    json["max"] = or_null(summary.max);
}

namespace {

using Made = std::unique_ptr<Model>;

constexpr std::size_t max_router_outputs = 1'000'000;

bool carries_json(const MessageForm& form) { return *form.type == message_type<Json>; }

void need_codec(const Params& params, const MessageForm& form, Codec codec) {
    if (has_codec(form, codec)) return;
    const char* lack = codec == Codec::copy      ? "copy constructor"
                       : codec == Codec::to_json ? "JSON codec (to_json)"
                                                 : "JSON codec (from_json)";
    params.fail("", fmt::format("it is coupled to type {}, which has no {}", form.name, lack));
}

// JSON has an instantiation of its own, as it is the usual case. Every other type shares one.
template <template <class...> class Type, class... More, class... Args>
Made make_carrier(const Params& params, const MessageForm& form, Args&&... args) {
    need_codec(params, form, Codec::copy);
    if (carries_json(form)) return std::make_unique<Type<Json, More...>>(std::forward<Args>(args)...);
    return std::make_unique<Type<Value, More...>>(std::forward<Args>(args)...);
}

bool is_plain_value(const MessageType& type) {
    return type == message_type<bool> || type == message_type<int> || type == message_type<std::int64_t> ||
           type == message_type<double> || type == message_type<std::string>;
}

Made make_generator(Params& params, const CarriedForms& carried) {
    const GeneratorSettings settings{RandomTime::read(params, "period"),
                                     RandomTime::read(params, "start", Duration::zero()),
                                     params.find<std::uint64_t>("count")};
    if (settings.period.always_zero() && !settings.count)
        params.report("period", R"(zero needs a "count", or time would stand still)");
    const bool sends_time = params.choose("sends", {"number", "time"}, 0) == 1;
    const Json given = params.json("value");
    const auto value = params.has("value") ? std::make_shared<const Json>(given) : nullptr;
    if (value && params.has("sends")) params.report("value", R"(give either this or "sends")");
    const auto make = [sends_time, value](std::int64_t number, Time now) {
        return value ? *value : sends_time ? Json(to_seconds(now.time_since_epoch())) : Json(number);
    };
    const auto& form = carried[0];
    if (carries_json(*form)) return std::make_unique<Generator<Json>>(settings, make);
    need_codec(params, *form, Codec::from_json);
    const auto decode = [make, form](std::int64_t number, Time now) { return form->from_json(make(number, now)); };
    try {
        decode(1, Time{std::chrono::milliseconds{1}});
    } catch (const std::exception& error) {
        params.fail("value", fmt::format("the generator is coupled to type {}, and cannot make one: {}", form->name,
                                         cause_of(error)));
    }
    return std::make_unique<Generator<Value>>(settings, decode, form.get());
}

Made make_delay(Params& params, const CarriedForms& carried) {
    return make_carrier<Delay>(params, *carried[0], RandomTime::read(params, "time"), carried[0].get());
}

Made make_batch(Params& params, const CarriedForms& carried) {
    const auto& item = carried[0];
    const auto& array = carried[1];
    Batch<Value, Value>::Gather gather;
    if (array->element && *array->element == *item->type) {
        need_codec(params, *item, Codec::copy);
        gather = [item, array](std::span<const Slot> bag) {
            std::vector<Value> values;
            for (const Slot message : bag) values.push_back(item->copy(message));
            return array->gather(values);
        };
    } else {
        need_codec(params, *item, Codec::to_json);
        need_codec(params, *array, Codec::from_json);
        if (is_plain_value(*array->type) || (!carries_json(*array) && *array->type == *item->type)) {
            params.fail("", fmt::format("its \"out\" sends arrays, and is coupled to type {}", array->name));
        }
        gather = [item, array](std::span<const Slot> bag) {
            Json::array_t values;
            values.reserve(bag.size());
            for (const Slot message : bag) values.push_back(item->to_json(message));
            return carries_json(*array) ? Value::of(Json(std::move(values))) : array->from_json(std::move(values));
        };
    }
    return std::make_unique<Batch<Value, Value>>(std::move(gather), item.get(), array.get());
}

WaitingRules read_waiting_rules(const Params& params) {
    return {params.find<std::size_t>("capacity"), params.choose("order", {"fifo", "lifo"}, 0) == 1};
}

Made make_queue(Params& params, const CarriedForms& carried) {
    const WaitingRules rules = read_waiting_rules(params);
    return make_carrier<Queue, Value>(params, *carried[0], rules, params.get<std::uint32_t>("ready", 1),
                                      carried[0].get(), carried[1].get());
}

Made make_server(Params& params, const CarriedForms& carried) {
    const RandomTime time = RandomTime::read(params, "time");
    const auto servers = params.get<std::size_t>("servers", 1);
    if (servers == 0 || servers > max_held) params.report("servers", fmt::format("must be from 1 to {}", max_held));
    const ServerSettings settings{time, servers, read_waiting_rules(params), params.get<bool>("levels", false)};
    return make_carrier<Server>(params, *carried[0], settings, carried[0].get());
}

Routing read_routing(const Params& params) {
    const auto weights = params.find<std::vector<double>>("weights");
    const std::size_t outputs =
        weights ? params.get<std::size_t>("outputs", weights->size()) : params.get<std::size_t>("outputs");
    const auto policy =
        static_cast<Routing::Policy>(params.choose("policy", {"round_robin", "random", "least_busy"}, weights ? 1 : 0));
    if (outputs == 0 || outputs > max_router_outputs)
        params.fail(weights ? "weights" : "outputs",
                    fmt::format("a router has from 1 to {} outputs", max_router_outputs));
    if (!weights) return {outputs, policy};
    if (policy != Routing::Policy::random) params.report("weights", R"(they need the policy "random")");
    try {
        if (weights->size() != outputs) throw ModelError{fmt::format("give one for each of the {} outputs", outputs)};
        return Routing{*weights};
    } catch (const ModelError& error) {
        params.report("weights", error.what());
        return {outputs, policy};
    }
}

Made make_router(Params& params, const CarriedForms& carried) {
    return make_carrier<Router, Value>(params, *carried[0], read_routing(params), carried[0].get(), carried[1].get());
}

double number_in(const Json& message, const std::optional<std::string>& field) {
    const auto member = field ? message.find(*field) : message.end();
    const Json& value = member != message.end() ? *member : message;
    if (value.is_number() && field.has_value() == (member != message.end())) return value.get<double>();
    std::string text;
    append_json(text, message);
    throw Error{fmt::format("port \"in\" got {}, which {}", detail::excerpt(text),
                            field ? "has no number at " + detail::quote(*field) : "is not a number")};
}

Made make_statistics(Params& params, const CarriedForms& carried) {
    StatisticsSettings settings;
    settings.measure = static_cast<Tally::Measure>(params.choose("measure", {"value", "age", "level"}, 0));
    settings.warmup = params.get<Duration>("warmup", {});
    settings.every = params.find<Duration>("every").value_or(Duration::zero());
    settings.samples = params.get<std::uint64_t>("samples", params.has("every") ? 0 : 1);
    const auto field = params.find<std::string>("field");
    const auto& form = carried[0];
    need_codec(params, *form, Codec::to_json);
    std::function<double(Slot)> number = [form, field](Slot message) {
        return number_in(form->to_json(message), field);
    };
    if (carries_json(*form)) number = [field](Slot message) { return number_in(message.as<Json>(), field); };
    if (*form->type == message_type<double> && !field) number = [](Slot message) { return message.as<double>(); };
    return std::make_unique<Statistics<Value, Value, Json>>(settings, std::move(number), form.get(), carried[1].get());
}

// The values share the first element of `CarriedForms`, and the signals, whose content is not read, the second.
std::optional<std::size_t> open_port_of_carrier(const Port& port) {
    const std::string& name = port.name();
    if (name == "in" || name.starts_with("out") || name == "dropped") return 0;
    if (name == "next" || name.starts_with("done")) return 1;
    return std::nullopt;
}

std::optional<std::size_t> open_port_of_batch(const Port& port) { return port.direction() == Direction::input ? 0 : 1; }

std::optional<std::size_t> open_port_of_statistics(const Port& port) {
    if (port.direction() == Direction::output) return std::nullopt;
    return port.name() == "in" ? 0 : 1;
}

}  // namespace

void add_types(Registry& registry) {
    const auto add = [&](const char* name, const char* description, auto* make, auto* open_port) {
        registry.add_type({name, description, make, open_port, true});
    };
    add("generator", "sends 1, 2, 3... at start, start + period and so on; both may be random", make_generator,
        open_port_of_carrier);
    add("delay", "passes each value on after a fixed or random time", make_delay, open_port_of_carrier);
    add("batch", "sends one array of the values that came in one bag", make_batch, open_port_of_batch);
    add("queue", "holds values, and releases one for each message on next", make_queue, open_port_of_carrier);
    add("server", "serves each value for a fixed or random time, while the others wait", make_server,
        open_port_of_carrier);
    add("router", "passes each value to one of its outputs", make_router, open_port_of_carrier);
    add("statistics", "reports the count, mean, deviation and range of numbers", make_statistics,
        open_port_of_statistics);
}

}  // namespace devs::standard
