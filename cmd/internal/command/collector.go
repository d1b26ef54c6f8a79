package command

import "context"

type collectorKey struct{}

// WithCollector hands the commands main's setting of the garbage collector. seldom applies it, and returns the way back.
func WithCollector(ctx context.Context, seldom func() (restore func())) context.Context {
	return context.WithValue(ctx, collectorKey{}, seldom)
}

// CollectSeldom applies that setting, for work that makes much garbage and keeps little.
func CollectSeldom(ctx context.Context) (restore func()) {
	if seldom, ok := ctx.Value(collectorKey{}).(func() func()); ok {
		return seldom()
	}
	return func() {}
}

// CollectSeldomFor leaves the default for one pipeline, which gains little, and whose refusal must take little memory.
func CollectSeldomFor(ctx context.Context, pipelines int) (restore func()) {
	if pipelines <= 1 {
		return func() {}
	}
	return CollectSeldom(ctx)
}
