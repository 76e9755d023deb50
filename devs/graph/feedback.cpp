#include <devs/graph/feedback.hpp>

namespace devs::detail {

// A depth-first search from where messages begin: the model's inputs, and the components that nothing feeds.
void mark_feedback(const Coupled& model, std::vector<Bundle>& bundles) {
    struct Vertex {
        std::vector<Bundle*> leaving;
        std::size_t followed = 0;
        bool fed = false;
        bool on_path = false;
    };
    std::unordered_map<const Model*, Vertex> vertices;
    for (Bundle& bundle : bundles) {
        if (bundle.receiver == &model) continue;
        vertices[bundle.sender].leaving.push_back(&bundle);
        vertices[bundle.receiver].fed = true;
    }
    const auto search_from = [&](Vertex& start) {
        for (std::vector<Vertex*> path{&start}; !path.empty();) {
            Vertex& vertex = *path.back();
            vertex.on_path = vertex.followed < vertex.leaving.size();
            if (!vertex.on_path) {
                path.pop_back();
                continue;
            }
            Bundle& bundle = *vertex.leaving[vertex.followed++];
            Vertex& next = vertices.at(bundle.receiver);
            bundle.feedback = next.on_path;
            if (!next.on_path) path.push_back(&next);
        }
    };
    for (const bool fed : {false, true}) {
        for (const Bundle& bundle : bundles) {
            if (Vertex& sender = vertices[bundle.sender]; sender.fed == fed) search_from(sender);
        }
    }
}

}  // namespace devs::detail
