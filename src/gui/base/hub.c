#include "base/hub.h"

typedef struct {
    GHook hook;
    Hub *hub;
    Event events;
    Listener listener;
} Subscription;

Hub *hub_new(void)
{
    Hub *hub = g_new(Hub, 1);
    g_hook_list_init(hub, sizeof(Subscription));
    return hub;
}

void hub_free(Hub *hub)
{
    g_hook_list_clear(hub);
    g_free(hub);
}

static void unsubscribe(void *owner, Subscription *subscription)
{
    g_signal_handlers_disconnect_by_data(owner, subscription);
    g_hook_destroy_link(subscription->hub, &subscription->hook);
}

void hub_listen(Hub *hub, Event events, Listener listener, void *data, void *owner)
{
    Subscription *subscription = (Subscription *)g_hook_alloc(hub);
    subscription->hook.data = data;
    subscription->hub = hub;
    subscription->events = events;
    subscription->listener = listener;
    g_hook_append(hub, &subscription->hook);
    if (owner)
        g_signal_connect(owner, "destroy", G_CALLBACK(unsubscribe), subscription);
}

static void deliver(GHook *hook, void *events)
{
    const Subscription *subscription = (Subscription *)hook;
    if (subscription->events & *(Event *)events)
        subscription->listener(hook->data);
}

void hub_tell(Hub *hub, Event events)
{
    g_hook_list_marshal(hub, TRUE, deliver, &events);
}
