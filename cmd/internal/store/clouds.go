package store

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"cloud.google.com/go/storage"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go/logging"
	"gocloud.dev/blob"
	"gocloud.dev/blob/azureblob"
	"gocloud.dev/blob/gcsblob"
	"gocloud.dev/blob/s3blob"
)

func connectS3(ctx context.Context, at address) (*blob.Bucket, error) {
	pooled := awshttp.NewBuildableClient().WithTransportOptions(func(t *http.Transport) { t.MaxIdleConnsPerHost = Parallel })
	settings, err := config.LoadDefaultConfig(ctx, config.WithDefaultRegion("us-east-1"), config.WithHTTPClient(pooled), config.WithLogger(logging.Nop{}))
	if err != nil {
		return nil, err
	}
	// A server of one's own seldom has a host name for each bucket.
	client := s3.NewFromConfig(settings, func(o *s3.Options) { o.UsePathStyle = o.BaseEndpoint != nil })
	return s3blob.OpenBucket(ctx, client, at.bucket, nil)
}

// connectGCS makes its own client. That of gcsblob prints a lack of credentials on standard output, and retries for ever.
func connectGCS(ctx context.Context, at address) (*blob.Bucket, error) {
	client, err := storage.NewClient(ctx, storage.WithJSONReads())
	if err != nil {
		return nil, err
	}
	client.SetRetry(storage.WithMaxAttempts(3))
	return gcsblob.OpenBucket(ctx, nil, at.bucket, &gcsblob.Options{Client: client})
}

// connectAzure goes to the account's blob service, which also serves what was written through dfs.
func connectAzure(ctx context.Context, at address) (*blob.Bucket, error) {
	if strings.ContainsAny(at.folder, `%#"\`) {
		return nil, refuse(`on Azure, the table's path cannot hold %%, #, " or \`) // azureblob would read another.
	}
	parts := strings.SplitN(strings.ToLower(at.host), ".", 3)
	options := azureblob.NewDefaultServiceURLOptions()
	options.AccountName, options.SASToken = parts[0], strings.TrimPrefix(options.SASToken, "?")
	if !options.IsLocalEmulator {
		options.StorageDomain, options.Protocol = "blob."+parts[2], "https"
	}
	service, err := azureblob.NewServiceURL(options)
	if err != nil {
		return nil, refuse("%s is no account of Azure Storage: %v", at.host, err)
	}
	client, err := azureblob.NewDefaultClient(service, azureblob.ContainerName(at.bucket))
	if err != nil {
		return nil, err
	}
	// A connection string names its own account, whose container of the same name is another table's.
	if to, err := url.Parse(client.URL()); err != nil || !strings.HasPrefix(to.Host, parts[0]+".") && !strings.HasPrefix(to.Path, "/"+parts[0]+"/") {
		return nil, refuse("AZURE_STORAGE_CONNECTION_STRING is not for the account %s: give that account's, or unset it", parts[0])
	}
	return azureblob.OpenBucket(ctx, client, nil)
}

// unescaped lists a prefix as it is. azureblob would ask for day=2030__0x25__2F01 in place of day=2030%2F01, and find nothing.
func unescaped(prefix string) func(func(any) bool) error {
	return func(as func(any) bool) error {
		var options *container.ListBlobsHierarchyOptions
		if as(&options) {
			options.Prefix = &prefix
		}
		return nil
	}
}

// answer gives the HTTP response in an error of S3 or Azure, if there was one.
func answer(err error) *http.Response {
	if aws, ok := errors.AsType[*awshttp.ResponseError](err); ok && aws.Response != nil {
		return aws.Response.Response
	}
	if azure, ok := errors.AsType[*azcore.ResponseError](err); ok {
		return azure.RawResponse
	}
	return nil
}

// absent reports whether the store said that there is no such object or bucket. gcerrors.NotFound would
// not do: it also stands for GCS's refusal, for a host that Azure's client cannot find, and for
// a 404 from where S3's client looks for credentials.
func absent(err error) bool {
	if coded, ok := errors.AsType[coded](err); ok {
		return coded.ErrorCode() == "NoSuchKey" || coded.ErrorCode() == "NoSuchBucket"
	}
	if azure, ok := errors.AsType[*azcore.ResponseError](err); ok {
		return azure.StatusCode == http.StatusNotFound
	}
	return errors.Is(err, storage.ErrObjectNotExist) || errors.Is(err, storage.ErrBucketNotExist)
}
